package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.ListenerActor;
import io.qpsim.actors.internal.adapter.ListenerCommand;
import io.qpsim.actors.internal.adapter.ProviderActor;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Listener;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PortAddress;
import java.util.Optional;
import java.util.OptionalInt;

/** A listener as its application sees it. */
final class ListenerHandle extends Handle implements Listener {
    private final PortAddress address;
    private final Recipient<ListenerCommand> actor;
    private final PendingCall opened = new PendingCall(host);
    private final CmEvents.Channel requests;

    ListenerHandle(HostActor host, PortAddress address, int backlog) {
        super(host);
        this.address = address;
        ProviderActor<ListenerCommand, ?> listener = host.provider.newListener(new ListenerActor.Setup(
                address,
                backlog,
                host.replyTo(opened),
                host.self().via(request -> new Upcall.Requested(this, request))));
        actor = listener.address.commands;
        requests = new CmEvents.Channel(() -> host.tell(actor, new ListenerCommand.Delivered()));
        host.listeners.add(this);
        host.spawn(listener, called("listen on port " + address.port()));
    }

    @Override
    public PortAddress address() {
        return address;
    }

    @Override
    public Call opened() {
        return opened;
    }

    @Override
    public Optional<CmEvent> pollCmEvent() {
        host.checkCaller();
        return host.polledCm(host.cmEvents.poll(requests));
    }

    @Override
    public CmEvent awaitCmEvent() {
        requireAlive();
        return host.await("a connection request on port " + address.port(), this::pollCmEvent);
    }

    @Override
    public Call close() {
        markDestroyed();
        host.listeners.remove(this);
        EventId cause = called("stop listening on port " + address.port());
        destroyedBy(cause);
        PendingCall call = new PendingCall(host);
        opened.then(errno -> {
            if (errno == Errno.SUCCESS) {
                actor.tell(new ListenerCommand.Close(host.replyTo(call)), cause);
            } else {
                call.complete(Errno.SUCCESS);
            }
        });
        for (Optional<CmEvent> next = pollCmEvent(); next.isPresent(); next = pollCmEvent()) {
            next.get().request().orElseThrow().reject(Bytes.EMPTY);
        }
        return call;
    }

    void onRequest(Request request) {
        CmId handle = CmId.of(host, request);
        if (isDestroyed()) {
            handle.reject(Bytes.EMPTY);
        } else {
            host.arrived(
                    host.site().origin().withConnection(request.connection()),
                    host.cmEvents.add(
                            requests,
                            CmEventType.CONNECT_REQUEST,
                            Errno.SUCCESS,
                            request.connection(),
                            request.shown(),
                            OptionalInt.empty(),
                            handle));
        }
    }

    private EventId called(String call) {
        return host.called(host.site().origin(), new HostEvent.Called(call));
    }

    @Override
    public String toString() {
        return "on port " + address.port();
    }

    @Override
    String kind() {
        return "listener";
    }
}
