package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.cm.Request;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.codes.Errno;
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

/** A listener as its application sees it. Other actors use only {@link #address}. */
public final class ListenerHandle extends Handle implements Listener {
    private final PortAddress address;
    private final Address<ListenerMessage> actor = new Address<>();
    private final PendingCall opened = new PendingCall(host);
    private final CmEvents.Channel requests =
            new CmEvents.Channel(() -> host.tell(actor, new ListenerMessage.Delivered()));

    ListenerHandle(HostActor host, PortAddress address) {
        super(host);
        this.address = address;
    }

    void open(int backlog) {
        host.listeners.add(this);
        host.spawn(host.provider.newListener(actor, this, backlog, opened), called("listen on port " + address.port()));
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
                actor.tell(new ListenerMessage.Close(call), cause);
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
        RequestHandle handle = new RequestHandle(host, request);
        host.unanswered.add(handle);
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
