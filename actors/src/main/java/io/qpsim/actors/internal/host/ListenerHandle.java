package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.PortSpace;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PortAddress;
import java.util.Optional;

/** A listener as its application sees it. */
final class ListenerHandle extends Handle implements Listener {
    private final PortListener listener;
    private final BoundPorts.Binding binding;
    private final CmEvents.Queue requests;

    ListenerHandle(HostActor host, PortSpace space, int port, int backlog) {
        super(host);
        Checks.requireWithin(port, 1, 0xFFFF, "a port");
        listener = new PortListener(host, space, port, backlog, this::onRequest);
        binding = host.connections.ports(space).share(port);
        requests = new CmEvents.Queue(listener::onDelivered);
        host.connections.listeners.add(this);
    }

    @Override
    public PortAddress address() {
        return new PortAddress(host.address(), binding.port);
    }

    @Override
    public Call opened() {
        return listener.opened;
    }

    @Override
    public Optional<CmEvent> pollCmEvent() {
        host.checkCaller();
        return host.polledCm(host.cmEvents.poll(requests));
    }

    @Override
    public CmEvent awaitCmEvent() {
        requireAlive();
        return host.await("a connection request on port " + binding.port, this::pollCmEvent);
    }

    @Override
    public Call close() {
        markDestroyed();
        host.connections.listeners.remove(this);
        binding.release();
        PendingCall call = new PendingCall(host);
        destroyedBy(listener.close(call));
        for (Optional<CmEvent> next = pollCmEvent(); next.isPresent(); next = pollCmEvent()) {
            next.get().request().orElseThrow().reject(Bytes.EMPTY);
        }
        return call;
    }

    private void onRequest(Request request) {
        CmEvent event = new CmEventEntry(
                CmEventEntry.reportOf(request),
                request.connection(),
                Optional.of(new ShortcutId(host, request)),
                Optional.empty(),
                Optional.empty());
        host.arrived(host.site().origin().withConnection(request.connection()), host.cmEvents.add(requests, event));
    }

    @Override
    public String toString() {
        return "on port " + binding.port;
    }

    @Override
    String kind() {
        return "listener";
    }
}
