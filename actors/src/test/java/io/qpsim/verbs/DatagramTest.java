package io.qpsim.verbs;

import static io.qpsim.verbs.CmEventType.ESTABLISHED;
import static io.qpsim.verbs.CmEventType.MULTICAST_ERROR;
import static io.qpsim.verbs.CmEventType.MULTICAST_JOIN;
import static io.qpsim.verbs.CmEventType.UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Gid;
import io.qpsim.wire.GlobalRoute;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.PortAddress;
import io.qpsim.wire.Trigger;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** UD: address handles, the UDP port space, and groups. */
@ParameterizedClass
@EnumSource(names = {"ROCE", "IB"})
class DatagramTest extends TwoChannels {
    private static final Ipv4Address GROUP = new Ipv4Address(0xE0010203);

    private final Transport transport;

    DatagramTest(Transport transport) {
        this.transport = transport;
    }

    @BeforeEach
    void open() {
        open(transport);
    }

    @Test
    void sidrFindsThePeersQpAndAHandleFromTheCompletionLeadsBack() {
        listen(PortSpace.UDP);
        Side active = attach(client, resolved(PortSpace.UDP), QpType.UD);
        active.id().connect(ConnectOptions.DEFAULTS);
        Side passive = attach(server, request(), QpType.UD);
        passive.id().accept(ConnectOptions.DEFAULTS.withPrivateData(HELLO));
        CmEvent answer = next(clients, ESTABLISHED);
        assertThat(answer.privateData().slice(0, 5)).isEqualTo(HELLO);

        WorkCompletion received = exchange(active.qp(), destinationIn(answer, client), passive.qp());
        assertThat(received.hasGrh()).isEqualTo(transport == Transport.ROCE);
        answer(received, active.qp());
        assertThat(servers.poll()).isEmpty();
    }

    @Test
    void sidrSaysWhetherNothingListensOrTheApplicationRefused() {
        resolved(PortSpace.UDP).connect(1, ConnectOptions.DEFAULTS);
        assertThat(next(clients, UNREACHABLE).rejectReason()).hasValue(1);

        listen(PortSpace.UDP);
        resolved(PortSpace.UDP).connect(1, ConnectOptions.DEFAULTS);
        request().reject(Bytes.EMPTY);
        assertThat(next(clients, UNREACHABLE).rejectReason()).hasValue(2);
    }

    @Test
    void aLostSidrRepBringsTheRequestAgain() {
        simulation.inject(new Fault.Drop(Trigger.nth(1, PacketPattern.ANY.op(Op.CM_SIDR_REP))));
        listen(PortSpace.UDP);
        resolved(PortSpace.UDP).connect(1, ConnectOptions.DEFAULTS);
        request().accept(7, ConnectOptions.DEFAULTS);
        request().accept(8, ConnectOptions.DEFAULTS);
        assertThat(next(clients, ESTABLISHED).attributes().get(QpAttribute.DEST_QPN))
                .hasValue(8);
    }

    @Test
    void theShortcutResolvesAServiceToo() {
        Listener listener = server.listen(PortSpace.UDP, End.PORT, 0);
        server.await(listener.opened());
        QueuePair from = qpOf(client, options -> options.withType(QpType.UD));
        QueuePair to = qpOf(server, options -> options.withType(QpType.UD));
        from.connect(listener.address(), ConnectOptions.DEFAULTS);
        listener.awaitCmEvent().request().orElseThrow().accept(to, ConnectOptions.DEFAULTS);
        exchange(from, destinationIn(from.awaitCmEvent(), client), to);
    }

    @Test
    void eachGidGivesAHeaderFromWhichTheWayBackIsFound() {
        QueuePair from = bound(client, clients).qp();
        QueuePair to = bound(server, servers).qp();
        for (int index = 0; index < client.port().gids().size(); index++) {
            AddressVector path = client.pathTo(server.address(), index);
            AddressHandle handle = client.defaultPd()
                    .createAddressHandle(new AddressVector(
                            path.host(), path.lid(), path.global().map(route -> route.inClass(0x20))));
            MemoryRegion buffer = server.register(64, Access.LOCAL_WRITE);
            to.post(new RecvRequest(1, List.of(buffer.sge(0, 64))));
            from.post(Work.send(HELLO).to(handle.at(to.address().qpn(), CmId.UDP_QKEY)));
            WorkCompletion received = succeeded(to.recvCq());

            Gid source = client.port().gids().get(index);
            assertThat(received.hasGrh()).isTrue();
            if (source.ipv4().isEmpty()) {
                assertThat(buffer.read(8, 32))
                        .isEqualTo(source.bytes()
                                .concat(server.port().gids().get(index).bytes()));
            }
            assertThat(answer(received, from).global()).contains(new GlobalRoute(source, index, 0xFF, 0x20, 0));
        }
    }

    @Test
    void aHandleHoldsItsPdAndOnRoceNeedsAHostThatAnswers() {
        ProtectionDomain pd = client.allocPd();
        AddressHandle handle = pd.createAddressHandle(client.pathTo(server.address()));
        assertRefused(Errno.EBUSY, pd::dealloc);
        handle.destroy();
        assertRefused(Errno.EINVAL, handle::path);
        if (transport == Transport.ROCE) {
            assertRefused(Errno.ETIMEDOUT, () -> pd.createAddressHandle(client.pathTo(NOBODY)));
        }
        pd.dealloc();
    }

    @Test
    void aGroupReachesEachMemberUntilItLeavesButNoneThatOnlySends() {
        Host third = simulation.host("third");
        CmChannel thirds = third.createCmChannel();
        Side sender = bound(client, clients);
        Side staying = bound(server, servers);
        Side leaving = bound(third, thirds);
        sender.id().join(GROUP, true);
        staying.id().join(GROUP, false);
        leaving.id().join(GROUP, false);
        Destination group = destinationIn(next(clients, MULTICAST_JOIN), client);
        next(servers, MULTICAST_JOIN);
        next(thirds, MULTICAST_JOIN);
        sender.qp().post(Work.recv(64));
        leaving.qp().post(Work.recv(64));
        leaving.qp().post(Work.recv(64));

        assertThat(exchange(sender.qp(), group, staying.qp()).hasGrh()).isTrue();
        succeeded(leaving.qp().recvCq());
        assertRefused(Errno.EBUSY, leaving.qp()::destroy);
        leaving.id().leave(GROUP);
        assertRefused(Errno.EADDRNOTAVAIL, () -> leaving.id().leave(GROUP));
        exchange(sender.qp(), group, staying.qp());
        pass(End.MOMENT);
        assertThat(leaving.qp().recvCq().poll()).isEmpty();
        assertThat(sender.qp().recvCq().poll()).isEmpty();
    }

    @Test
    void aMemberHearsItsOwnSend() {
        Side member = bound(client, clients);
        member.id().join(GROUP, false);
        exchange(member.qp(), destinationIn(next(clients, MULTICAST_JOIN), client), member.qp());
    }

    @Test
    void aQpThatCannotBeAttachedGivesMulticastError() {
        CmId id = clients.createId(PortSpace.IB);
        id.bind(new PortAddress(client.address(), 0));
        attach(client, id, QpType.RC);
        assertRefused(Errno.EINVAL, () -> id.join(NOBODY, false));
        id.join(GROUP, false);
        assertThat(next(clients, MULTICAST_ERROR).status()).isEqualTo(Errno.EINVAL);
    }

    @Test
    void onlyInfiniBandNeedsItsLinkForARouteOrAGroup() {
        Side member = bound(client, clients);
        simulation.inject(new Fault.LinkDown("client"));
        member.id().join(GROUP, false);
        next(clients, transport == Transport.IB ? MULTICAST_ERROR : MULTICAST_JOIN);

        member.id().resolveAddress(service(), SECOND);
        next(clients, CmEventType.ADDR_RESOLVED);
        member.id().resolveRoute(SECOND);
        next(clients, transport == Transport.IB ? CmEventType.ROUTE_ERROR : CmEventType.ROUTE_RESOLVED);
    }

    private static Side bound(Host host, CmChannel channel) {
        CmId id = channel.createId(PortSpace.UDP);
        id.bind(new PortAddress(host.address(), 0));
        return attach(host, id, QpType.UD);
    }

    private static Destination destinationIn(CmEvent event, Host host) {
        QpAttributes peer = event.attributes();
        return host.defaultPd()
                .createAddressHandle(peer.path().orElseThrow())
                .at(
                        peer.get(QpAttribute.DEST_QPN).orElseThrow(),
                        peer.get(QpAttribute.QKEY).orElseThrow());
    }

    private static WorkCompletion exchange(QueuePair from, Destination destination, QueuePair to) {
        to.post(Work.recv(64));
        from.post(Work.send(HELLO).to(destination));
        WorkCompletion received = succeeded(to.recvCq());
        assertThat(received.data()).isEqualTo(HELLO);
        assertThat(received.source()).contains(from.address());
        return received;
    }

    private static AddressVector answer(WorkCompletion received, QueuePair sender) {
        AddressHandle back = received.qp().host().defaultPd().createAddressHandle(received);
        exchange(received.qp(), back.at(sender.address().qpn(), CmId.UDP_QKEY), sender);
        return back.path();
    }
}
