package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.ListenerActor;
import io.qpsim.actors.internal.adapter.ListenerCommand;
import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.adapter.ProviderActor;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.PortSpace;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PortAddress;
import java.util.function.Consumer;

/** The host's hold on one {@link ListenerActor}. */
final class PortListener {
    private static final int DEFAULT_BACKLOG = 256;

    final PendingCall opened;
    private final HostActor host;
    private final int port;
    private final Consumer<Request> taker;
    private final Recipient<ListenerCommand> actor;
    private boolean closed;

    PortListener(HostActor host, PortSpace space, int port, int backlog, Consumer<Request> taker) {
        host.requireDevice();
        Checks.requireWithin(backlog, 0, Integer.MAX_VALUE, "a backlog");
        if (space != PortSpace.TCP) {
            host.require(Provider.Feature.UNRELIABLE_SERVICES);
        }
        this.host = host;
        this.port = port;
        this.taker = taker;
        opened = new PendingCall(host);
        ProviderActor<ListenerCommand, ?> listener = host.provider.newListener(new ListenerActor.Setup(
                space,
                new PortAddress(host.address(), port),
                backlog == 0 ? DEFAULT_BACKLOG : backlog,
                host.replyTo(opened),
                host.self().via(request -> new Upcall.Requested(this, request))));
        actor = listener.address.commands;
        host.spawn(listener, called("listen on port " + port));
    }

    void onRequest(Request request) {
        if (closed) {
            new CmConnection(host, request, event -> {}).reject(Bytes.EMPTY);
        } else {
            taker.accept(request);
        }
    }

    /** The application has taken a request, which so leaves the backlog. */
    void onDelivered() {
        host.tell(actor, new ListenerCommand.Delivered());
    }

    EventId close(PendingCall call) {
        closed = true;
        EventId cause = called("stop listening on port " + port);
        opened.then(errno -> {
            if (errno == Errno.SUCCESS) {
                actor.tell(new ListenerCommand.Close(host.replyTo(call)), cause);
            } else {
                call.complete(Errno.SUCCESS);
            }
        });
        return cause;
    }

    private EventId called(String call) {
        return host.called(host.site().origin(), new HostEvent.Called(call));
    }
}
