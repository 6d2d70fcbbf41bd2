package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PortAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Posts, queries, regions and windows, on a connection of each transport. */
@ParameterizedClass
@EnumSource(Transport.class)
class VerbsTest extends TwoHosts {
    private static final Set<Access> EVERY_RIGHT = Set.of(Access.values());

    private final Transport transport;
    private QueuePair from;
    private QueuePair to;

    VerbsTest(Transport transport) {
        this.transport = transport;
    }

    @BeforeEach
    void connect() {
        start(transport);
        from = qpOf(client, options -> options.withSendDepth(2).signalingAll());
        to = qpOf(server, options -> options.withRecvDepth(2));
        simulation.connect(from, to, ConnectOptions.DEFAULTS);
    }

    @Test
    void aListThatFailsMidwayLeavesTheEarlierRequestsPosted() {
        List<RecvRequest> receives = LongStream.range(0, 4)
                .mapToObj(id -> new RecvRequest(id, List.of()))
                .toList();
        List<SendRequest> sends = LongStream.range(0, 4)
                .mapToObj(id -> new SendRequest(id, new Operation.Send()))
                .toList();
        assertStopsAt(receives.get(2), () -> to.post(receives));
        assertStopsAt(sends.get(2), () -> from.post(sends));
        assertStopsAt(receives.get(1), () -> server.defaultPd().createSrq(1).post(receives));

        pass(End.MOMENT);
        assertThat(End.drain(from.sendCq()::poll))
                .extracting(WorkCompletion::wrId)
                .containsExactly(0L, 1L);
        assertThat(End.drain(to.recvCq()::poll))
                .extracting(WorkCompletion::wrId)
                .containsExactly(0L, 1L);
    }

    @Test
    void onlyAQpThatSignalsAllCompletesAnUnflaggedRequest() {
        to.post(Work.recv(8));
        from.post(Work.recv(8));
        from.post(Work.send(HELLO).flags());
        to.post(Work.send(HELLO).flags());
        succeeded(from.recvCq());
        pass(End.MOMENT);
        assertThat(from.sendCq().poll()).isPresent();
        assertThat(to.sendCq().poll()).isEmpty();
    }

    @Test
    void inlineBytesNeedNoRegionButMustFit() {
        SendRequest send = new SendRequest(1, new Operation.Send());
        RemoteAddress target = server.defaultPd().register(8, EVERY_RIGHT).remote();
        assertRefused(
                Errno.EINVAL,
                () -> from.post(send, Bytes.wrap(new byte[client.device().maxInline() + 1])));
        assertRefused(Errno.EINVAL, () -> from.post(new SendRequest(1, new Operation.Read(target)), HELLO));

        to.post(Work.recv(8));
        from.post(send, HELLO);
        assertThat(succeeded(to.recvCq()).data()).isEqualTo(HELLO);
    }

    @Test
    void theLimitsThatAQueryGivesAreThoseThatHold() {
        DeviceAttributes device = client.device();
        assertThat(client.createCq(device.maxCqDepth()).depth()).isEqualTo(device.maxCqDepth());
        assertRefused(Errno.EINVAL, () -> client.createCq(device.maxCqDepth() + 1));
        qpOf(client, options -> options.withSendDepth(device.maxQueueDepth()));
        assertRefused(Errno.EINVAL, () -> qpOf(client, options -> options.withSendDepth(device.maxQueueDepth() + 1)));
        assertRefused(
                Errno.EINVAL,
                () -> client.createQp("qp")
                        .connect(
                                new PortAddress(server.address(), 1),
                                ConnectOptions.DEFAULTS.withIrd(device.maxIrd() + 1)));
        assertThat(device.guid()).isNotEqualTo(server.device().guid());
        assertThat(device.hasXrc()).isEqualTo(transport != Transport.IWARP);
    }

    @Test
    void aPortAndAQpSayWhatTheyAre() {
        PortAttributes port = client.port();
        assertThat(port.lid() != 0).isEqualTo(transport == Transport.IB);
        assertThat(port.gids())
                .hasSize(transport == Transport.ROCE ? 3 : 1)
                .doesNotContainAnyElementsOf(server.port().gids());
        assertThat(port.pkeys()).isEqualTo(transport == Transport.IWARP ? List.of() : List.of(0xFFFF));

        QpAttributes qp = from.attributes();
        assertThat(qp.state()).contains(QpState.RTS);
        assertThat(qp.get(QpAttribute.MAX_QP_RD_ATOMIC)).hasValue(8);
        if (transport != Transport.IWARP) {
            assertThat(qp.get(QpAttribute.DEST_QPN)).hasValue(to.address().qpn());
            assertThat(qp.get(QpAttribute.PATH_MTU)).hasValue(port.activeMtu());
            assertThat(qp.get(QpAttribute.SQ_PSN)).isEqualTo(to.attributes().get(QpAttribute.RQ_PSN));
        }
    }

    @Test
    void aQueryOfAQpGivesTheDepthsOfItsConnection() {
        Connection other = simulation.connect(
                client.createQp("a"),
                server.createQp("b"),
                ConnectOptions.DEFAULTS.withIrd(3).withOrd(3));
        assertThat(other.active().attributes().get(QpAttribute.MAX_QP_RD_ATOMIC))
                .hasValue(3);
        assertThat(other.passive().attributes().get(QpAttribute.MAX_DEST_RD_ATOMIC))
                .hasValue(3);
    }

    @Test
    void aResizedCqKeepsItsEntriesAndTakesMore() {
        CompletionQueue cq = to.recvCq();
        cq.resize(1);
        to.post(Work.recv(8));
        to.post(Work.recv(8));
        from.post(Work.send(HELLO));
        pass(End.MOMENT);
        cq.resize(2);
        from.post(Work.send(HELLO));
        pass(End.MOMENT);

        assertRefused(Errno.EINVAL, () -> cq.resize(1));
        assertThat(cq.depth()).isEqualTo(2);
        assertThat(End.drain(cq::poll)).hasSize(2);
    }

    @Test
    void anSrqIsResizedAndSaysItsLimit() {
        SharedReceiveQueue srq = server.defaultPd().createSrq(1);
        srq.post(Work.recv(8));
        srq.resize(2);
        srq.post(Work.recv(8));
        srq.armLimit(2);
        assertRefused(Errno.EINVAL, () -> srq.resize(1));
        assertThat(List.of(srq.depth(), srq.limit())).containsOnly(2);

        simulation
                .connect(client.createQp("a"), qpOf(server, options -> options.withSrq(srq)), ConnectOptions.DEFAULTS)
                .active()
                .post(Work.send(HELLO));
        assertThat(server.awaitAsyncEvent().srq()).contains(srq);
        assertThat(srq.limit()).isZero();
    }

    @Test
    void aRegionLiesAtAChosenAddressOverTheCallersMemory() {
        ByteBuffer source = ByteBuffer.wrap(HELLO.toArray());
        ByteBuffer sink = ByteBuffer.allocate(8);
        MemoryRegion local =
                client.defaultPd().register(RegionOptions.of(5, Set.of()).over(UserMemory.of(source)));
        MemoryRegion remote = server.defaultPd()
                .register(RegionOptions.of(8, EVERY_RIGHT).at(0).over(UserMemory.of(sink)));
        source.put(0, (byte) 0x48);

        from.post(new SendRequest(
                1, new Operation.Write(new RemoteAddress(2, remote.remote().rkey())), local.sge(0, 5)));
        pass(End.MOMENT);
        assertThat(Bytes.wrap(sink.array())).isEqualTo(Bytes.hex("000048656c6c6f00"));
        assertRefused(
                Errno.EINVAL,
                () -> server.defaultPd().register(RegionOptions.of(8, Set.of()).at(-4)));
    }

    @Test
    void addressesAreUnsigned() {
        for (long iova : List.of(Long.MAX_VALUE - 2, -4097L)) {
            MemoryRegion region =
                    server.defaultPd().register(RegionOptions.of(8, EVERY_RIGHT).at(iova));
            assertWrites(region.remote(), region);
        }
    }

    @Test
    void reregisteringChangesRightsMemoryAndDomainUnderOneKey() {
        ProtectionDomain first = server.allocPd();
        MemoryRegion region = first.register(8, Set.of());
        MemoryKey key = region.remote().rkey();
        region.reregister(server.defaultPd(), EVERY_RIGHT);
        first.dealloc();
        assertWrites(region.remote(), region);

        region.reregister(RegionOptions.of(16, EVERY_RIGHT).at(0x1000));
        assertThat(region.remote()).isEqualTo(new RemoteAddress(0x1000, key));
        assertThat(region.read(0, 16)).isEqualTo(Bytes.wrap(new byte[16]));
        assertWrites(region.remote(), region);

        region.reregister(server.defaultPd(), Set.of());
        assertFailsTheConnection(region.remote());
    }

    @Test
    void freeingAWindowRevokesItsKeyAndReleasesItsRegion() {
        MemoryRegion region = server.defaultPd().register(8, Set.of(Access.LOCAL_WRITE, Access.MW_BIND));
        MemoryWindow window = server.defaultPd().allocWindow();
        RemoteAddress through = window.bind(region.sge(0, 8), Set.of(Access.REMOTE_WRITE));
        assertWrites(through, region);
        assertRefused(Errno.EBUSY, () -> region.reregister(server.defaultPd(), Set.of()));

        window.dealloc();
        assertRefused(Errno.EINVAL, window::dealloc);
        assertFailsTheConnection(through);
        region.deregister();
    }

    @Test
    void onlyIwarpInvalidatesARegionThatIsNotFastRegistered() {
        MemoryRegion fast =
                server.defaultPd().register(RegionOptions.of(8, EVERY_RIGHT).fastRegistered());
        MemoryRegion plain = server.defaultPd().register(8, EVERY_RIGHT);
        to.post(Work.recv(8));
        from.post(new SendRequest(
                1, new Operation.SendWithInvalidate(fast.remote().rkey())));
        assertThat(succeeded(to.recvCq()).invalidated()).contains(fast.remote().rkey());

        to.post(new SendRequest(1, new Operation.LocalInvalidate(plain.remote().rkey())));
        assertThat(to.sendCq().await().status() == WcStatus.SUCCESS).isEqualTo(transport == Transport.IWARP);
    }

    private void assertWrites(RemoteAddress target, MemoryRegion region) {
        from.post(Work.write(HELLO).to(target));
        succeeded(from.sendCq());
        pass(End.MOMENT);
        assertThat(region.read(0, 5)).isEqualTo(HELLO);
    }

    private void assertFailsTheConnection(RemoteAddress target) {
        from.post(Work.write(HELLO).to(target));
        assertThat(server.awaitAsyncEvent().type()).isEqualTo(AsyncEventType.QP_ACCESS_ERR);
    }

    private static void assertStopsAt(WorkRequest bad, Runnable post) {
        assertThatThrownBy(post::run).isInstanceOfSatisfying(VerbsException.class, refusal -> {
            assertThat(refusal.errno()).isEqualTo(Errno.ENOMEM);
            assertThat(refusal.badRequest()).containsSame(bad);
        });
    }
}
