package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import io.qpsim.wire.PortAddress;

/** Two hosts that each have an event channel, and the steps that every user of rdma_cm takes. */
abstract class TwoChannels extends TwoHosts {
    /** An id, and the QP that it is for. */
    record Side(CmId id, QueuePair qp) {}

    record Both(Side active, Side passive) {}

    CmChannel clients;
    CmChannel servers;

    final void open(Transport transport) {
        start(transport);
        clients = client.createCmChannel();
        servers = server.createCmChannel();
    }

    final PortAddress service() {
        return new PortAddress(server.address(), End.PORT);
    }

    final CmId listen(PortSpace space) {
        CmId id = servers.createId(space);
        id.bind(service());
        server.await(id.listen(0));
        return id;
    }

    final CmId resolved(PortSpace space) {
        CmId id = clients.createId(space);
        id.resolveAddress(service(), SECOND);
        next(clients, CmEventType.ADDR_RESOLVED);
        id.resolveRoute(SECOND);
        next(clients, CmEventType.ROUTE_RESOLVED);
        return id;
    }

    final Side connecting(ConnectOptions options) {
        Side side = attach(client, resolved(PortSpace.TCP), QpType.RC);
        client.await(side.id.connect(options));
        return side;
    }

    final CmId request() {
        return next(servers, CmEventType.CONNECT_REQUEST).id().orElseThrow();
    }

    final Side accepting(CmId request, ConnectOptions options) {
        Side side = attach(server, request, QpType.RC);
        server.await(request.accept(options));
        return side;
    }

    /** Something must listen. */
    final Both connected() {
        Both both = new Both(connecting(ConnectOptions.DEFAULTS), accepting(request(), ConnectOptions.DEFAULTS));
        established();
        return both;
    }

    final void established() {
        next(clients, CmEventType.ESTABLISHED);
        next(servers, CmEventType.ESTABLISHED);
    }

    static Side attach(Host host, CmId id, QpType type) {
        QueuePair qp = qpOf(host, options -> options.withType(type).inReset());
        host.await(id.attach(qp));
        return new Side(id, qp);
    }

    static CmEvent next(CmChannel channel, CmEventType type) {
        CmEvent event = channel.await();
        assertThat(event.type()).as(event.describe()).isEqualTo(type);
        return event;
    }
}
