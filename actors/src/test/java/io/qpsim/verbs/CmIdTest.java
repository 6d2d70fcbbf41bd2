package io.qpsim.verbs;

import static io.qpsim.verbs.CmEventType.ADDR_CHANGE;
import static io.qpsim.verbs.CmEventType.ADDR_ERROR;
import static io.qpsim.verbs.CmEventType.ADDR_RESOLVED;
import static io.qpsim.verbs.CmEventType.CONNECT_REQUEST;
import static io.qpsim.verbs.CmEventType.DEVICE_REMOVAL;
import static io.qpsim.verbs.CmEventType.DISCONNECTED;
import static io.qpsim.verbs.CmEventType.ESTABLISHED;
import static io.qpsim.verbs.CmEventType.REJECTED;
import static io.qpsim.verbs.CmEventType.ROUTE_ERROR;
import static io.qpsim.verbs.CmEventType.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.wire.Fault;
import io.qpsim.wire.PortAddress;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What ids do on every transport. */
class CmIdTest extends TwoChannels {
    @ParameterizedTest
    @EnumSource
    void idsWithQpsConnectCarryDataAndDisconnect(Transport transport) {
        open(transport);
        CmId listener = listen(PortSpace.TCP);
        Side active = connecting(ConnectOptions.DEFAULTS.withPrivateData(HELLO));
        CmEvent request = next(servers, CONNECT_REQUEST);
        assertThat(request.listener()).contains(listener);
        assertThat(request.privateData().slice(0, 5)).isEqualTo(HELLO);
        Side passive = accepting(request.id().orElseThrow(), ConnectOptions.DEFAULTS);
        established();
        assertThat(passive.id().peer()).contains(active.id().local());
        assertThat(passive.id().local()).isEqualTo(service());
        assertCarries(active.qp(), passive.qp());

        active.id().disconnect();
        next(servers, DISCONNECTED);
        passive.id().disconnect();
        next(clients, DISCONNECTED);
        assertRefused(Errno.EBUSY, clients::destroy);
        active.id().destroy();
        clients.destroy();
    }

    @ParameterizedTest
    @EnumSource
    void portZeroTakesAFreePortWhichAPeerCanReach(Transport transport) {
        open(transport);
        CmId first = servers.createId(PortSpace.TCP);
        CmId second = servers.createId(PortSpace.TCP);
        first.bind(new PortAddress(ANY, 0));
        server.await(second.listen(0));
        assertThat(second.local().port()).isNotIn(0, first.local().port());

        QueuePair qp = client.createQp("qp");
        qp.connect(new PortAddress(server.address(), second.local().port()), ConnectOptions.DEFAULTS);
        request().reject(HELLO);
        CmEvent refusal = qp.awaitCmEvent();
        assertThat(refusal.type()).isEqualTo(REJECTED);
        assertThat(refusal.privateData().slice(0, 5)).isEqualTo(HELLO);
    }

    @Test
    void aPortIsSharedOnlyByIdsThatAllSaySoAndDoNotListen() {
        open(Transport.ROCE);
        CmId first = servers.createId(PortSpace.TCP);
        CmId second = servers.createId(PortSpace.TCP);
        assertRefused(Errno.EADDRNOTAVAIL, () -> first.bind(new PortAddress(NOBODY, 1)));
        first.setReuseAddress(true);
        first.bind(service());
        assertRefused(Errno.EADDRINUSE, () -> second.bind(service()));
        servers.createId(PortSpace.UDP).bind(service());
        second.setReuseAddress(true);
        second.bind(service());

        assertRefused(Errno.EADDRINUSE, () -> first.listen(0));
        second.destroy();
        server.await(first.listen(0));
        CmId third = servers.createId(PortSpace.TCP);
        third.setReuseAddress(true);
        assertRefused(Errno.EADDRINUSE, () -> third.bind(service()));
    }

    @ParameterizedTest
    @EnumSource
    void aPortIsFreeAsSoonAsItsListenerIsDestroyed(Transport transport) {
        open(transport);
        listen(PortSpace.TCP).destroy();
        listen(PortSpace.TCP);
        Both both = connected();
        assertCarries(both.active().qp(), both.passive().qp());
    }

    @ParameterizedTest
    @EnumSource
    void anAddressThatNoHostHasTimesOutAndTheIdMayTryAnother(Transport transport) {
        open(transport);
        CmId id = clients.createId(PortSpace.TCP);
        id.resolveAddress(new PortAddress(NOBODY, 1), SECOND);
        assertThat(next(clients, ADDR_ERROR).status()).isEqualTo(Errno.ETIMEDOUT);
        assertThat(simulation.nowNanos()).isEqualTo(SECOND.toNanos());

        id.resolveAddress(service(), SECOND);
        next(clients, ADDR_RESOLVED);
    }

    @Test
    void infiniBandHasNoRouteToAStaleNeighbour() {
        open(Transport.IB);
        client.addNeighbour(NOBODY);
        CmId id = clients.createId(PortSpace.TCP);
        id.resolveAddress(new PortAddress(NOBODY, 1), SECOND);
        next(clients, ADDR_RESOLVED);
        id.resolveRoute(SECOND);
        assertThat(next(clients, ROUTE_ERROR).isError()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void callsOutOfTurnAreRefused(Transport transport) {
        open(transport);
        CmId id = clients.createId(PortSpace.TCP);
        List<Runnable> calls = List.of(
                () -> id.resolveRoute(SECOND),
                () -> id.attach(client.createQp("qp")),
                () -> id.connect(1, ConnectOptions.DEFAULTS),
                () -> id.accept(1, ConnectOptions.DEFAULTS),
                () -> id.reject(HELLO),
                () -> id.setTos(256),
                id::establish,
                id::notifyEstablished,
                id::disconnect);
        calls.forEach(call -> assertRefused(Errno.EINVAL, call));
        assertRefused(Errno.EINVAL, () -> resolved(PortSpace.TCP).connect(ConnectOptions.DEFAULTS));
        id.destroy();
        assertRefused(Errno.EINVAL, id::destroy);
    }

    @ParameterizedTest
    @EnumSource
    void takingARejectionFlushesTheQp(Transport transport) {
        open(transport);
        Side side = connecting(ConnectOptions.DEFAULTS);
        side.qp().post(Work.recv(8));
        pass(SECOND);
        assertThat(side.qp().recvCq().poll()).isEmpty();
        assertThat(next(clients, REJECTED).status()).isEqualTo(Errno.ECONNREFUSED);
        assertThat(side.qp().recvCq().await().status()).isEqualTo(WcStatus.WR_FLUSH_ERR);
    }

    @ParameterizedTest
    @EnumSource
    void aConnectThatTimesOutLeavesTheQpAlone(Transport transport) {
        open(transport);
        simulation.inject(new Fault.LinkDown("server"));
        Side side = connecting(ConnectOptions.DEFAULTS);
        assertThat(next(clients, UNREACHABLE).status()).isEqualTo(Errno.ETIMEDOUT);
        assertThat(side.qp().state()).isEqualTo(QpState.INIT);
    }

    @ParameterizedTest
    @EnumSource
    void manyIdsShareAChannel(Transport transport) {
        open(transport);
        listen(PortSpace.TCP);
        List<CmId> ids = Stream.generate(
                        () -> attach(client, resolved(PortSpace.TCP), QpType.RC).id())
                .limit(5)
                .toList();
        ids.forEach(id -> id.connect(ConnectOptions.DEFAULTS));
        Stream.generate(this::request).limit(5).toList().forEach(id -> accepting(id, ConnectOptions.DEFAULTS));

        assertThat(Stream.generate(() -> next(clients, ESTABLISHED).id().orElseThrow())
                        .limit(5))
                .containsExactlyInAnyOrderElementsOf(ids);
        assertThat(client.pollCmEvent()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aListenerMigratesWithItsRequestsAndTheirIds(Transport transport) {
        open(transport);
        CmId listener = listen(PortSpace.TCP);
        connecting(ConnectOptions.DEFAULTS);
        pass(End.MOMENT);
        CmChannel old = servers;
        assertThat(old.isReadable()).isTrue();

        servers = server.createCmChannel();
        listener.migrate(servers);
        assertThat(old.isReadable()).isFalse();
        old.destroy();
        accepting(request(), ConnectOptions.DEFAULTS);
        established();
    }

    @ParameterizedTest
    @EnumSource
    void destroyingAListenerRejectsTheRequestsThatWait(Transport transport) {
        open(transport);
        CmId listener = listen(PortSpace.TCP);
        connecting(ConnectOptions.DEFAULTS);
        pass(End.MOMENT);
        listener.destroy();
        next(clients, REJECTED);
        servers.destroy();
    }

    @ParameterizedTest
    @EnumSource
    void aRequestMayStillWaitWhenTheRunEnds(Transport transport) {
        open(transport);
        listen(PortSpace.TCP);
        connecting(ConnectOptions.DEFAULTS);
        assertThat(clients.await().status()).isEqualTo(Errno.ETIMEDOUT);
        assertThat(servers.isReadable()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void destroyingAConnectedIdDisconnectsItsPeer(Transport transport) {
        open(transport);
        listen(PortSpace.TCP);
        Both both = connected();
        both.active().id().destroy();
        assertThat(next(servers, DISCONNECTED).id()).contains(both.passive().id());
        both.passive().qp().state();
        assertThat(clients.poll()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aDestroyedIdHearsNothingOfItsResolution(Transport transport) {
        open(transport);
        CmId id = clients.createId(PortSpace.TCP);
        id.resolveAddress(new PortAddress(NOBODY, 1), SECOND);
        id.destroy();
        assertThat(client.within(SECOND.multipliedBy(2), clients::poll)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aHostConnectsToItself(Transport transport) {
        open(transport);
        client = server;
        clients = server.createCmChannel();
        listen(PortSpace.TCP);
        Both both = connected();
        assertCarries(both.active().qp(), both.passive().qp());
    }

    @Test
    void iwarpConnectsQpsThatAreNamedByNumber() {
        open(Transport.IWARP);
        listen(PortSpace.TCP);
        QueuePair from = client.createQp("from");
        QueuePair to = server.createQp("to");
        CmId id = resolved(PortSpace.TCP);
        assertRefused(Errno.EINVAL, () -> id.connect(999, ConnectOptions.DEFAULTS));
        id.connect(from.address().qpn(), ConnectOptions.DEFAULTS);
        request().accept(to.address().qpn(), ConnectOptions.DEFAULTS);
        established();
        assertCarries(from, to);
    }

    @ParameterizedTest
    @EnumSource
    void aFailoverTellsEachIdOnTheDeviceAndAllGoesOn(Transport transport) {
        open(transport);
        listen(PortSpace.TCP);
        Both both = connected();
        clients.createId(PortSpace.TCP).bind(new PortAddress(ANY, 0));
        simulation.inject(new Fault.Device("client", Fault.Device.Kind.FAILOVER, Duration.ZERO));

        assertThat(next(clients, ADDR_CHANGE).id()).contains(both.active().id());
        assertThat(clients.poll()).isEmpty();
        assertCarries(both.active().qp(), both.passive().qp());
    }

    @ParameterizedTest
    @EnumSource
    void aRemovedDeviceDisconnectsItsPeersAndLeavesIdsOnlyToBeDestroyed(Transport transport) {
        open(transport);
        listen(PortSpace.TCP);
        Both both = connected();
        simulation.inject(new Fault.Device("client", Fault.Device.Kind.REMOVAL, Duration.ZERO));

        next(clients, DEVICE_REMOVAL);
        assertThat(client.awaitAsyncEvent().type()).isEqualTo(AsyncEventType.DEVICE_FATAL);
        assertRefused(Errno.ENODEV, both.active().id()::disconnect);
        assertRefused(Errno.EIO, () -> both.active().qp().post(Work.recv(8)));
        next(servers, DISCONNECTED);
        both.passive().qp().state();
        both.active().id().destroy();
    }
}
