package io.qpsim.verbs;

import static io.qpsim.verbs.CmEventType.CONNECT_ERROR;
import static io.qpsim.verbs.CmEventType.CONNECT_REQUEST;
import static io.qpsim.verbs.CmEventType.CONNECT_RESPONSE;
import static io.qpsim.verbs.CmEventType.DISCONNECTED;
import static io.qpsim.verbs.CmEventType.ESTABLISHED;
import static io.qpsim.verbs.CmEventType.REJECTED;
import static io.qpsim.verbs.CmEventType.TIMEWAIT_EXIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What ids do where InfiniBand's connection manager is under them. */
@ParameterizedClass
@EnumSource(names = {"ROCE", "IB"})
class IbCmIdTest extends TwoChannels {
    private final Transport transport;

    IbCmIdTest(Transport transport) {
        this.transport = transport;
    }

    @BeforeEach
    void listen() {
        open(transport);
        listen(PortSpace.TCP);
    }

    @Test
    void anApplicationMovesItsOwnQpsAndADisconnectLeavesThemAlone() {
        Side active = new Side(resolved(PortSpace.TCP), qpOf(client, QpOptions::inReset));
        move(active, QpState.INIT);
        assertRefused(Errno.EINVAL, () -> move(active, QpState.RTR));
        active.id().connect(active.qp().address().qpn(), ConnectOptions.DEFAULTS);
        Side passive = new Side(request(), qpOf(server, QpOptions::inReset));
        move(passive, QpState.INIT, QpState.RTR, QpState.RTS);
        passive.id().accept(passive.qp().address().qpn(), ConnectOptions.DEFAULTS);

        next(clients, CONNECT_RESPONSE);
        assertThat(active.qp().state()).isEqualTo(QpState.INIT);
        move(active, QpState.INIT, QpState.RTR, QpState.RTS);
        assertThat(server.within(SECOND, servers::poll)).isEmpty();
        active.id().establish();
        next(servers, ESTABLISHED);

        active.id().disconnect();
        next(servers, DISCONNECTED);
        passive.id().disconnect();
        next(clients, DISCONNECTED);
        assertCarries(active.qp(), passive.qp());
    }

    @Test
    void idsWithNoQpExchangeNumbers() {
        CmId id = resolved(PortSpace.TCP);
        id.connect(0x1234, ConnectOptions.DEFAULTS);
        CmEvent request = next(servers, CONNECT_REQUEST);
        assertThat(request.attributes().get(QpAttribute.DEST_QPN)).hasValue(0x1234);
        request.id().orElseThrow().accept(0x5678, ConnectOptions.DEFAULTS);
        assertThat(next(clients, CONNECT_RESPONSE).attributes().get(QpAttribute.DEST_QPN))
                .hasValue(0x5678);
        id.establish();
        next(servers, ESTABLISHED);
    }

    @Test
    void aQpThatCannotReachRtsGivesConnectError() {
        Side active = connecting(ConnectOptions.DEFAULTS);
        client.await(active.qp().modify(QpAttributes.NONE.withState(QpState.ERR)));
        accepting(request(), ConnectOptions.DEFAULTS);
        assertThat(next(clients, CONNECT_ERROR).status()).isEqualTo(Errno.EINVAL);
        active.id().destroy();
        next(servers, REJECTED);
    }

    @Test
    void dataAfterALostRtuEstablishesOnlyThroughNotify() {
        lose(Op.CM_RTU);
        Side active = connecting(ConnectOptions.DEFAULTS);
        Side passive = accepting(request(), ConnectOptions.DEFAULTS);
        next(clients, ESTABLISHED);
        assertCarries(active.qp(), passive.qp());
        assertThat(server.within(SECOND, servers::poll)).isEmpty();

        passive.id().notifyEstablished();
        next(servers, ESTABLISHED);
        assertRefused(Errno.EISCONN, passive.id()::notifyEstablished);
    }

    @Test
    void aDreqAfterALostRtuGivesDisconnectedAlone() {
        lose(Op.CM_RTU);
        Side active = connecting(ConnectOptions.DEFAULTS);
        Side passive = accepting(request(), ConnectOptions.DEFAULTS);
        next(clients, ESTABLISHED);
        active.id().disconnect();
        next(servers, DISCONNECTED);
        passive.id().disconnect();
        next(clients, DISCONNECTED);
    }

    @Test
    void theDrepWaitsForTheApplicationsDisconnect() {
        Both both = connected();
        both.active().id().disconnect();
        next(servers, DISCONNECTED);
        assertThat(client.within(SECOND, clients::poll)).isEmpty();
        assertThat(sent(Op.CM_DREP)).isEmpty();
        assertThat(both.passive().qp().state()).isEqualTo(QpState.RTS);

        both.passive().id().disconnect();
        assertThat(next(clients, DISCONNECTED).status()).isEqualTo(Errno.SUCCESS);
        assertThat(both.passive().qp().state()).isEqualTo(QpState.ERR);
        next(clients, TIMEWAIT_EXIT);
        next(servers, TIMEWAIT_EXIT);
    }

    @Test
    void destroyingTheIdSendsTheDrepToo() {
        Both both = connected();
        both.active().id().disconnect();
        next(servers, DISCONNECTED).id().orElseThrow().destroy();
        assertThat(next(clients, DISCONNECTED).status()).isEqualTo(Errno.SUCCESS);
    }

    @Test
    void aDreqThatIsNeverAnsweredTimesOut() {
        connected().active().id().disconnect();
        assertThat(next(clients, DISCONNECTED).status()).isEqualTo(Errno.ETIMEDOUT);
        assertThat(sent(Op.CM_DREQ)).hasSize(16);
    }

    @Test
    void aShortcutAnswersADisconnectUnlessToldNotTo() {
        QueuePair qp = client.createQp("qp");
        qp.connect(service(), ConnectOptions.DEFAULTS.withAnswerToDisconnect(false));
        Side passive = accepting(request(), ConnectOptions.DEFAULTS);
        next(servers, ESTABLISHED);
        passive.id().disconnect();
        assertThat(server.within(SECOND, servers::poll)).isEmpty();
        qp.disconnect();
        assertThat(next(servers, DISCONNECTED).status()).isEqualTo(Errno.SUCCESS);
    }

    @Test
    void aDreqWithAnotherQpnIsIgnored() {
        Trigger first = Trigger.nth(1, PacketPattern.ANY.op(Op.CM_DREQ));
        simulation.inject(new Fault.Drop(first));
        connected().active().id().disconnect();
        pass(SECOND);
        // The QPN follows the 24 bytes of the MAD's header and the two ids.
        Bytes ids = sent(Op.CM_DREQ)
                .get(0)
                .packet()
                .get(Field.PAYLOAD)
                .orElseThrow()
                .slice(0, 32);
        simulation.inject(new Fault.Rewrite(first, Fields.NONE.with(Field.PAYLOAD, ids.concat(Bytes.hex("000099")))));

        next(servers, DISCONNECTED);
        assertThat(sent(Op.CM_DREQ)).hasSize(3);
    }

    @Test
    void anMraLetsTheApplicationTakeItsTime() {
        connecting(ConnectOptions.DEFAULTS);
        CmId request = request();
        assertThat(client.within(Duration.ofSeconds(100), clients::poll)).isEmpty();
        assertThat(sent(Op.CM_MRA)).hasSize(2);
        assertThat(servers.poll()).isEmpty();
        accepting(request, ConnectOptions.DEFAULTS);
        established();
    }

    @Test
    void aRequestFromAQpThatStillHasAConnectionIsStaleAndEndsThatToo() {
        Both old = connected();
        resolved(PortSpace.TCP).connect(old.active().qp().address().qpn(), ConnectOptions.DEFAULTS);

        List<CmEvent> events = List.of(clients.await(), clients.await());
        assertThat(events)
                .filteredOn(event -> event.type() == REJECTED)
                .singleElement()
                .satisfies(event -> assertThat(event.rejectReason()).hasValue(10));
        assertThat(events)
                .filteredOn(event -> event.type() == DISCONNECTED)
                .singleElement()
                .satisfies(event -> assertThat(event.id()).contains(old.active().id()));
        old.active().id().disconnect();
        assertThat(next(servers, DISCONNECTED).id()).contains(old.passive().id());
    }

    @Test
    void anAcceptAfterThePeerWithdrewFailsWithNoEvent() {
        Side active = connecting(ConnectOptions.DEFAULTS);
        Side passive = attach(server, request(), QpType.RC);
        active.id().destroy();
        pass(End.MOMENT);

        assertRefused(Errno.EINVAL, () -> server.await(passive.id().accept(ConnectOptions.DEFAULTS)));
        assertThat(server.within(SECOND, servers::poll)).isEmpty();
        assertThat(sent(Op.CM_REP)).isEmpty();
    }

    @Test
    void theConnectingSideTakesTheRepsDepthsThoughTheyAreAboveItsOwn() {
        Side active = connecting(ConnectOptions.DEFAULTS.withIrd(1).withOrd(2));
        accepting(request(), ConnectOptions.DEFAULTS.withIrd(6).withOrd(5));
        established();
        assertThat(active.qp().attributes().get(QpAttribute.MAX_QP_RD_ATOMIC)).hasValue(6);
        assertThat(active.qp().attributes().get(QpAttribute.MAX_DEST_RD_ATOMIC)).hasValue(5);
    }

    @Test
    void theTosAndTheAckTimeoutOfTheConnectingIdReachBothQps() {
        Side active = attach(client, resolved(PortSpace.TCP), QpType.RC);
        active.id().setTos(0x68);
        active.id().setAckTimeout(9);
        active.id().connect(ConnectOptions.DEFAULTS);
        Side passive = accepting(request(), ConnectOptions.DEFAULTS);
        established();
        assertCarries(passive.qp(), active.qp());

        assertThat(List.of(active, passive))
                .allSatisfy(side -> assertThat(side.qp().attributes().get(QpAttribute.TIMEOUT))
                        .hasValue(9));
        if (transport == Transport.ROCE) {
            assertThat(List.of(Op.SEND, Op.ACK))
                    .allSatisfy(op -> assertThat(sent(op).get(0).frame().u8(15)).isEqualTo(0x68));
        }
    }

    @Test
    void anAcceptingIdsAckTimeoutIsItsOwnQpsAlone() {
        Side active = connecting(ConnectOptions.DEFAULTS.withTimeout(12));
        CmId request = request();
        request.setAckTimeout(9);
        Side passive = accepting(request, ConnectOptions.DEFAULTS);
        established();
        assertThat(active.qp().attributes().get(QpAttribute.TIMEOUT)).hasValue(12);
        assertThat(passive.qp().attributes().get(QpAttribute.TIMEOUT)).hasValue(9);
    }

    private static void move(Side side, QpState... states) {
        for (QpState state : states) {
            side.qp().host().await(side.qp().modify(side.id().initQpAttributes(state, QpType.RC)));
        }
    }
}
