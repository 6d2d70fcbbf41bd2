package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WcStatus;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A QP's states, its queues and its CQ, as an application sees them. */
class QueuePairTest {
    private static final Operation SEND = new Operation.Send();

    private final Simulation simulation = Simulation.builder().build();
    private final End client = End.on(simulation.host("client"));
    private final End server = End.on(simulation.host("server"));

    @AfterEach
    void close() {
        simulation.close();
    }

    @ParameterizedTest(name = "from {0}")
    @CsvSource(delimiter = '|', textBlock = """
            # from | succeeds, with the state that follows                   | EINVAL
            INIT   | RESET:INIT INIT:INIT RTR:INIT ERR:ERR                   | RTS SQD SQE
            RTS    | RTR:RTS RTS:RTS SQD:SQD SQE:SQE ERR:ERR                 | RESET INIT
            SQD    | RTR:SQD SQD:SQD                                         | RESET INIT RTS SQE ERR
            SQE    | RTR:SQE SQE:SQE                                         | RESET INIT RTS SQD ERR
            ERR    | RESET:INIT INIT:INIT RTR:ERR ERR:ERR                    | RTS SQD SQE
            """)
    void theApplicationMovesAQpOnlyAlongItsTable(QpState from, String allowed, String refused) {
        Host host = simulation.addHost("cxgb3", End.address(3), End.profile("cxgb3-t3b"));
        RawHost silent = simulation.addRawHost("silent", End.address(4));
        int port = End.PORT;
        for (String move : (allowed + " " + refused).split(" ", -1)) {
            End end = End.on(host);
            if (from != QpState.INIT) {
                end.acceptFrom(silent, port++, simulation);
                modify(end, from);
            }
            String[] states = move.split(":", -1);

            assertThat(modify(end, QpState.valueOf(states[0])))
                    .as(move)
                    .isEqualTo(states.length == 2 ? Errno.SUCCESS : Errno.EINVAL);
            assertThat(end.qp().state()).as(move).isEqualTo(states.length == 2 ? QpState.valueOf(states[1]) : from);
        }
    }

    @ParameterizedTest
    @CsvSource({"SQD, INIT, INIT, SUCCESS,", "SQE, ERR, ERR, SUCCESS, 0/0/00", "ERR, ERR, ERR, ECONNRESET,"})
    void leavingRtsEndsTheConnectionAndFlushesBothEnds(
            QpState target, QpState ours, QpState theirs, Errno theirStatus, String cause) {
        connect();
        client.receive(1, 8);
        server.receive(1, 8);

        modify(client, target);
        settle();

        assertThat(List.of(client.qp().state(), server.qp().state())).containsExactly(ours, theirs);
        assertThat(client.qp().pollCmEvent().map(CmEvent::status)).contains(Errno.SUCCESS);
        assertThat(server.qp().pollCmEvent().map(CmEvent::status)).contains(theirStatus);
        assertThat(server.qp().terminateReceived())
                .isEqualTo(Optional.ofNullable(cause).map(TerminateCause::parse));
        assertThat(List.of(client.statuses(), server.statuses())).containsOnly(List.of(WcStatus.WR_FLUSH_ERR));
    }

    @Test
    void depthsAndRightsChangeOnlyInIdle() {
        List<QpAttributes> changes = List.of(
                QpAttributes.NONE.with(QpAttribute.MAX_DEST_RD_ATOMIC, 1),
                QpAttributes.NONE.with(QpAttribute.MAX_QP_RD_ATOMIC, 1),
                QpAttributes.NONE.withAccess(Set.of()));
        List<Call> before = changes.stream().map(client.qp()::modify).toList();
        connect();
        List<Call> after = changes.stream().map(client.qp()::modify).toList();
        settle();

        assertThat(before).map(Call::result).containsOnly(Optional.of(Errno.SUCCESS));
        assertThat(after).map(Call::result).containsOnly(Optional.of(Errno.EINVAL));
    }

    @Test
    void aQpLeavesErrOnlyWithEmptyQueues() {
        client.receive(1, 8);
        modify(client, QpState.ERR);

        assertRefused(Errno.EINVAL, () -> modify(client, QpState.INIT));
        assertThat(client.statuses()).containsExactly(WcStatus.WR_FLUSH_ERR);
        assertThat(modify(client, QpState.INIT)).isEqualTo(Errno.SUCCESS);
    }

    @ParameterizedTest
    @EnumSource(names = {"SQD", "SQE", "ERR"})
    void aQpThatHasLeftRtsTakesNoWork(QpState state) {
        client.acceptFrom(simulation.addRawHost("silent", End.address(3)), End.PORT, simulation);
        modify(client, state);

        assertRefused(Errno.EINVAL, () -> client.receive(1, 8));
        assertRefused(Errno.EINVAL, () -> client.post(1, SEND, 8));
    }

    @ParameterizedTest
    @EnumSource(names = {"SQD", "SQE", "ERR"})
    void aQpCanBeConnectedAgainHoweverItsLastConnectionEnded(QpState ending) {
        connect();
        exchange(Set.of());
        modify(client, ending);
        settle();
        for (End end : List.of(client, server)) {
            end.completions();
            assertThat(end.cmEvents()).containsExactly(CmEventType.DISCONNECTED);
            assertThat(modify(end, QpState.RESET)).isEqualTo(Errno.SUCCESS);
        }

        connect();
        exchange(Set.of());

        assertThat(server.statuses()).containsExactly(WcStatus.SUCCESS);
        assertThat(server.qp().terminateReceived()).isEmpty();
        assertThat(simulation.tearDown()).isEqualTo(Simulation.Outcome.IDLE);
    }

    @Test
    void anAbortDuringAConnectIsNotSoftenedByALaterDisconnect() {
        Listener listener = server.serve(End.PORT);
        settle();

        client.qp().connect(listener.address(), ConnectOptions.DEFAULTS);
        client.qp().abort();
        client.qp().disconnect();
        settle();

        assertThat(client.cmEvents()).containsExactly(CmEventType.ESTABLISHED, CmEventType.DISCONNECTED);
        assertThat(client.qp().state()).isEqualTo(QpState.ERR);
    }

    @Test
    void aSlotIsFreedOnlyByPollingItsCompletionOrALaterOne() {
        connect();
        Operation write = new Operation.Write(server.region().remote());
        LongStream.range(0, 127).forEach(id -> client.qp().post(new SendRequest(id, write, List.of(), Set.of())));
        client.post(127, write, 0);
        settle();

        assertRefused(Errno.ENOMEM, () -> client.post(128, write, 0));
        assertThat(client.completions()).extracting(WorkCompletion::wrId).containsExactly(127L);
        LongStream.range(0, 128).forEach(id -> client.post(id, write, 0));
        assertRefused(Errno.ENOMEM, () -> client.post(128, write, 0));
    }

    @Test
    @Tag("VB-44")
    void armingGivesOneNotificationAndOnlyForANewEntry() {
        connect();
        exchange(Set.of());

        server.cq().arm(false);
        settle();
        assertThat(server.notifications()).isZero();
        exchange(Set.of());
        exchange(Set.of());
        assertThat(server.notifications()).isOne();
    }

    @Test
    @Tag("VB-45")
    void armingForSolicitedEntriesWaitsForOneOrForAnError() {
        connect();

        server.cq().arm(true);
        exchange(Set.of());
        assertThat(server.notifications()).isZero();
        exchange(Set.of(SendRequest.Flag.SOLICITED));
        assertThat(server.notifications()).isOne();
        server.cq().arm(true);
        server.receive(1, 8);
        modify(server, QpState.ERR);
        assertThat(server.notifications()).isOne();
    }

    @Test
    @Tag("VB-45")
    void armingForSolicitedEntriesDoesNotNarrowAnEarlierArming() {
        connect();

        server.cq().arm(false);
        server.cq().arm(true);
        exchange(Set.of());

        assertThat(server.notifications()).isOne();
    }

    @Test
    @Tag("VB-9")
    void anOverrunCqFailsItsQps() {
        CompletionQueue small = server.host().createCq(1);
        QueuePair qp = server.pd().createQp("small", QpOptions.of(small, small));
        client.connectTo(
                new End(server.host(), server.pd(), server.channel(), small, qp, server.region()),
                End.PORT,
                simulation);

        for (int id = 0; id < 2; id++) {
            qp.post(new RecvRequest(id, List.of()));
            client.post(id, SEND, 0);
        }
        settle();

        assertThat(server.asyncEvents()).containsExactly(AsyncEventType.CQ_ERR, AsyncEventType.QP_FATAL);
        assertThat(qp.state()).isEqualTo(QpState.ERR);
    }

    @Test
    @Tag("VB-14")
    void nothingCanBeDestroyedWhileItIsInUse() {
        SharedReceiveQueue srq = client.pd().createSrq(1);
        QueuePair sharer = client.pd()
                .createQp("sharer", QpOptions.of(client.cq(), client.cq()).withSrq(srq));
        MemoryWindow window = client.pd().allocWindow();
        window.bind(client.region().sge(0, 8), Set.of(Access.REMOTE_READ));
        List<Runnable> destroyers =
                List.of(client.region()::deregister, srq::destroy, client.cq()::destroy, client.pd()::dealloc);

        destroyers.forEach(destroy -> assertRefused(Errno.EBUSY, destroy));
        window.dealloc();
        sharer.destroy();
        client.qp().destroy();
        settle();
        destroyers.forEach(Runnable::run);
        destroyers.forEach(destroy -> assertRefused(Errno.EINVAL, destroy));
    }

    private void connect() {
        client.connectTo(server, End.PORT, simulation);
    }

    private void exchange(Set<SendRequest.Flag> flags) {
        server.receive(1, 8);
        client.qp().post(new SendRequest(1, SEND, List.of(client.region().sge(0, 8)), flags));
        settle();
    }

    /** Returns before any timer can run out. */
    private Errno modify(End end, QpState target) {
        Call call = end.qp().modify(QpAttributes.NONE.withState(target));
        End.runFor(End.MOMENT, end.host(), simulation);
        return call.result().orElseThrow();
    }

    private void settle() {
        End.settle(simulation);
    }

    private static void assertRefused(Errno errno, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        VerbsException.class,
                        refusal -> assertThat(refusal.errno()).isEqualTo(errno));
    }
}
