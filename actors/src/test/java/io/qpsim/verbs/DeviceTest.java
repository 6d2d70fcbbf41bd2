package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Op;
import io.qpsim.wire.PortAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Ports, whole adapters and their profiles. */
class DeviceTest extends TwoHosts {
    @ParameterizedTest
    @EnumSource
    void outagesThatOverlapGiveOnePortEventEachWay(Transport transport) {
        start(transport);
        simulation.inject(new Fault.LinkDown("client", SECOND, Optional.of(SECOND.multipliedBy(2))));
        simulation.inject(new Fault.LinkDown("client", SECOND.multipliedBy(2), Optional.of(SECOND.multipliedBy(2))));

        assertThat(client.awaitAsyncEvent().type()).isEqualTo(AsyncEventType.PORT_ERR);
        assertThat(client.port().isActive()).isFalse();
        assertThat(client.awaitAsyncEvent().type()).isEqualTo(AsyncEventType.PORT_ACTIVE);
        assertThat(client.port().isActive()).isTrue();
        assertThat(simulation.nowNanos()).isEqualTo(4 * SECOND.toNanos());
        assertThat(server.pollAsyncEvent()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aFatalErrorFlushesEveryQpAndSilencesThePort(Transport transport) {
        start(transport);
        Connection connection = simulation.connect(client, server);
        assertCarries(connection.active(), connection.passive());
        connection.active().post(Work.recv(8));
        QueuePair unused = qpOf(client, QpOptions::inReset);
        simulation.inject(new Fault.Device("client", Fault.Device.Kind.FATAL, SECOND));

        assertThat(client.awaitAsyncEvent().type()).isEqualTo(AsyncEventType.DEVICE_FATAL);
        assertThat(connection.active().recvCq().await().status()).isEqualTo(WcStatus.WR_FLUSH_ERR);
        assertRefused(Errno.EIO, () -> client.createCq(1));
        client.await(unused.destroy());
        connection.passive().post(Work.read(0).from(new RemoteAddress(0, new MemoryKey(1))));
        assertThat(connection.passive().sendCq().await().status()).isNotEqualTo(WcStatus.SUCCESS);
    }

    @ParameterizedTest
    @EnumSource
    void aFatalErrorThatNothingLooksAtFailsTheRun(Transport transport) {
        start(transport);
        simulation.connect(client, server);
        simulation.inject(new Fault.Device("client", Fault.Device.Kind.FATAL, SECOND));
        assertThatThrownBy(simulation::finish)
                .isInstanceOf(SimulationFailure.class)
                .hasMessageContaining("its adapter is out of use");
        simulation.ignoreUnobservedErrors();
    }

    @ParameterizedTest
    @EnumSource
    void aHostThatRebootsRunsItsApplicationAgainAndReconnects(Transport transport) {
        start(transport);
        simulation.connect(client, server);
        End.on(server).serve(End.PORT);
        List<Host> lives = new ArrayList<>();
        client.onReboot(lives::add);
        simulation.inject(new Fault.Crash("client", SECOND, Optional.of(SECOND)));
        simulation.inject(new Fault.Crash("client", SECOND.multipliedBy(3), Optional.of(SECOND)));
        server.sleep(SECOND.multipliedBy(5));
        assertThat(lives).extracting(Host::hasCrashed).containsExactly(true, false);

        // Its first QP has the number of the one that the server still has a connection with.
        PortAddress service = new PortAddress(server.address(), End.PORT);
        QueuePair qp = lives.get(1).createQp("first");
        qp.connect(service, ConnectOptions.DEFAULTS);
        CmEvent answer = qp.awaitCmEvent();
        if (transport != Transport.IWARP) {
            assertThat(answer.rejectReason()).hasValue(10);
            qp = lives.get(1).createQp("second");
            qp.connect(service, ConnectOptions.DEFAULTS);
            answer = qp.awaitCmEvent();
        }
        assertThat(answer.type()).isEqualTo(CmEventType.ESTABLISHED);
    }

    @ParameterizedTest
    @CsvSource({"mlx5, 0x88, 0xF9", "rxe, 0, 0"})
    void aFailedCompletionHasTheVendorsCode(String profile, int refused, int flushed) {
        start(Transport.ROCE, profile);
        QueuePair qp = simulation.connect(client, server).active();
        qp.post(Work.write(HELLO).to(new RemoteAddress(0, new MemoryKey(1))));
        qp.post(Work.send(HELLO));
        assertThat(qp.sendCq().await().vendorErr()).isEqualTo(refused);
        assertThat(qp.sendCq().await().vendorErr()).isEqualTo(flushed);
    }

    @ParameterizedTest
    @CsvSource({"mlx5, 0", "rxe, 1"})
    void aProfileSaysWhetherADestroyedQpsCompletionsStay(String profile, int left) {
        start(Transport.ROCE, profile);
        Connection connection = simulation.connect(client, server);
        connection.passive().post(Work.recv(8));
        connection.active().post(Work.send(HELLO));
        pass(End.MOMENT);
        client.await(connection.active().destroy());
        assertThat(End.drain(connection.active().sendCq()::poll)).hasSize(left);
    }

    @Test
    void roceConnectsOverIpv6() {
        start(Transport.ROCE);
        Connection connection =
                simulation.connect(client.createQp("a"), server.createQp("b"), ConnectOptions.DEFAULTS.overIpv6());
        assertCarries(connection.active(), connection.passive());
        connection.passive().disconnect();
        pass(End.MOMENT);
        assertThat(List.of(Op.CM_REQ, Op.CM_REP, Op.CM_RTU, Op.SEND, Op.ACK, Op.CM_DREQ, Op.CM_DREP))
                .allSatisfy(op -> assertThat(sent(op))
                        .extracting(sent -> sent.frame().u16(12))
                        .containsOnly(0x86DD));
    }

    @Test
    void aFullPacketFitsTheLinkOverIpv6Too() {
        start(Transport.ROCE);
        Connection connection =
                simulation.connect(client.createQp("a"), server.createQp("b"), ConnectOptions.DEFAULTS.overIpv6());
        MemoryRegion region = server.register(10_000, Access.LOCAL_WRITE, Access.REMOTE_WRITE);
        connection.active().post(Work.write(new byte[10_000]).to(region.remote()));
        succeeded(connection.active().sendCq());
    }

    @Test
    void anInfiniBandPathWithAGidPutsAGrhOnConnectedData() {
        start(Transport.IB);
        QueuePair from = client.createQp("a");
        QueuePair to = server.createQp("b");
        client.await(from.pair(to.address(), QpAttributes.NONE.withPath(client.pathTo(server.address(), 0))));
        server.await(to.pair(from.address(), QpAttributes.NONE));
        assertCarries(from, to);
        assertThat(sent(Op.SEND).get(0).frame().toHex())
                .contains(server.port().gids().get(0).bytes().toHex());
        assertThat(sent(Op.ACK).get(0).frame().length()).isLessThan(40);
    }

    @Test
    void iwarpHasNoneOfInfiniBandsAddressing() {
        start(Transport.IWARP);
        assertRefused(Errno.EOPNOTSUPP, () -> client.pathTo(server.address()));
        assertRefused(Errno.EOPNOTSUPP, () -> client.listen(PortSpace.UDP, 1, 0));
        assertRefused(
                Errno.EOPNOTSUPP,
                () -> client.createQp("qp")
                        .connect(new PortAddress(server.address(), 1), ConnectOptions.DEFAULTS.overIpv6()));
    }
}
