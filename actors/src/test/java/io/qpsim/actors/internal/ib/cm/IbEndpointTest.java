package io.qpsim.actors.internal.ib.cm;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.codec.ib.CmMessage;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The InfiniBand connection manager's states. Messages go by their names on the wire, and upcalls by rdma_cm's. */
class IbEndpointTest {
    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # from           | event        | to          | timer | outputs
            IDLE             | start        | REQ_SENT    | true  | REQ
            REQ_SENT         | REP          | REQ_SENT    | false | QP to RTS
            REQ_SENT, REP    | QP ready     | ESTABLISHED | false | RTU, ESTABLISHED
            REQ_SENT, REP    | QP not ready | DEAD        | false | REJ 28, QP to ERR, CONNECT_ERROR EINVAL, free
            REQ_SENT         | REJ          | DEAD        | false | QP to ERR, REJECTED 28, free
            REQ_SENT         | timer        | REQ_SENT    | true  | REQ again
            ESTABLISHED      | REP          | ESTABLISHED | false | RTU again
            IDLE passively   | start        | REQ_RCVD    | false |
            REQ_RCVD         | accept       | REQ_RCVD    | false | QP to RTS
            REQ_RCVD, accept | QP ready     | REP_SENT    | true  | REP, return SUCCESS
            REQ_RCVD, accept | QP not ready | DEAD        | false | REJ 28, return EINVAL, free
            REQ_RCVD         | reject       | DEAD        | false | REJ 28, return SUCCESS, free
            REQ_RCVD         | REJ          | DEAD        | false |
            REP_SENT         | RTU          | ESTABLISHED | false | ESTABLISHED
            REP_SENT         | REQ          | REP_SENT    | true  | REP again
            REP_SENT         | timer        | REP_SENT    | true  | REP again
            REP_SENT         | REJ          | DEAD        | false | QP to ERR, REJECTED 28, free
            """)
    void opening(String from, String event, IbEndpoint.State to, boolean timerRuns, String outputs) {
        check(from, event, to, timerRuns, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            ESTABLISHED           | disconnect | DREQ_SENT | true  | DREQ
            ESTABLISHED passively | disconnect | DREQ_SENT | true  | DREQ
            ESTABLISHED           | REJ        | TIMEWAIT  | true  | DISCONNECTED ECONNRESET
            DREQ_SENT             | DREP       | TIMEWAIT  | true  | DISCONNECTED
            DREQ_SENT             | DREQ       | TIMEWAIT  | true  | DREP, DISCONNECTED
            DREQ_SENT             | timer      | DREQ_SENT | true  | DREQ again
            TIMEWAIT              | DREQ       | TIMEWAIT  | true  | DREP again
            TIMEWAIT              | timer      | DEAD      | false | TIMEWAIT_EXIT, free
            DEAD passively        | DREQ       | DEAD      | false | DREP
            REQ_SENT              | abandon    | DEAD      | false | REJ 4, free
            REP_SENT              | abandon    | DEAD      | false | REJ 28, free
            ESTABLISHED           | abandon    | DEAD      | false | DREQ, free
            DREQ_SENT             | abandon    | DEAD      | false | free
            """)
    void closing(String from, String event, IbEndpoint.State to, boolean timerRuns, String outputs) {
        check(from, event, to, timerRuns, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # Linux sends the DREP only once its application disconnects too.
            ESTABLISHED    | DREQ   | TIMEWAIT    | true  | DREP, DISCONNECTED
            # Linux needs an RTU or rdma_notify for ESTABLISHED.
            REP_SENT       | data   | ESTABLISHED | false | ESTABLISHED
            REP_SENT       | DREQ   | TIMEWAIT    | true  | DREP, ESTABLISHED, DISCONNECTED
            # Linux sends an MRA.
            REQ_RCVD       | REQ    | REQ_RCVD    | false |
            # Linux returns EINVAL.
            DEAD passively | accept | DEAD        | false | return ECONNRESET, free
            """)
    void whereLinuxDiffers(String from, String event, IbEndpoint.State to, boolean timerRuns, String outputs) {
        check(from, event, to, timerRuns, outputs);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            REQ_SENT              | RTU, DREQ, DREP, data, disconnect
            REQ_RCVD              | REP, RTU, DREQ, DREP, data, disconnect
            REP_SENT              | REP, DREP
            ESTABLISHED           | RTU, MRA, DREP, data, foreign REP, foreign REJ
            ESTABLISHED passively | REQ, REP, RTU, MRA, DREP, data
            DREQ_SENT             | REQ, REP, RTU, MRA, data, disconnect
            TIMEWAIT              | REP, RTU, MRA, REJ, DREP, data, disconnect, abandon
            DEAD passively        | REP, RTU, MRA, REJ, DREP, data, disconnect
            """)
    void whatIsOutOfTurnChangesNothing(String from, String events) {
        Bench before = new Bench(from);
        Stream.of(events.split(", ")).forEach(event -> check(from, event, before.state, before.timerNanos > 0, ""));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            REQ_SENT                                   | REQ  | DEAD     | UNREACHABLE ETIMEDOUT, free
            REP_SENT                                   | REP  | DEAD     | UNREACHABLE ETIMEDOUT, free
            DREQ_SENT                                  | DREQ | TIMEWAIT | DISCONNECTED ETIMEDOUT
            # The resends of the REQ are not counted against the DREQ.
            REQ_SENT, timer, REP, QP ready, disconnect | DREQ | TIMEWAIT | DISCONNECTED ETIMEDOUT
            """)
    void anUnansweredMessageIsResentFifteenTimes(String from, String message, IbEndpoint.State to, String ending) {
        Bench bench = new Bench(from);
        for (int i = 0; i < 15; i++) {
            assertThat(bench.timerNanos).isEqualTo(4096L << 20);
            assertThat(bench.on("timer")).isEqualTo(message + " again");
        }
        assertThat(bench.on("timer")).endsWith(ending);
        assertThat(bench.state).isEqualTo(to);
    }

    @Test
    void anRtuHasTheTransactionOfItsReqAndADreqNamesThePeersQp() {
        List<CmMessage> sent = new Bench("DREQ_SENT").sent;
        assertThat(sent).extracting(mad -> mad.getInt(CmMessage.Part.LOCAL_ID)).containsOnly(Bench.OUR_ID);
        assertThat(sent)
                .extracting(mad -> mad.getInt(CmMessage.Part.REMOTE_ID))
                .containsExactly(0, Bench.PEERS_ID, Bench.PEERS_ID);
        assertThat(sent.get(1).get(CmMessage.Part.TRANSACTION_ID))
                .isEqualTo(sent.get(0).get(CmMessage.Part.TRANSACTION_ID));
        assertThat(sent.get(2).getInt(CmMessage.Part.DREQ_QPN)).isEqualTo(Bench.PEERS_QPN);
    }

    @Test
    void aRepAndADrepHaveThePeersTransaction() {
        assertThat(new Bench("ESTABLISHED passively, DREQ").sent).hasSize(2).allSatisfy(mad -> {
            assertThat(mad.getInt(CmMessage.Part.TRANSACTION_ID)).isEqualTo(Bench.PEERS_TRANSACTION);
            assertThat(mad.getInt(CmMessage.Part.LOCAL_ID)).isEqualTo(Bench.OUR_ID);
            assertThat(mad.getInt(CmMessage.Part.REMOTE_ID)).isEqualTo(Bench.PEERS_ID);
        });
    }

    private static void check(String from, String event, IbEndpoint.State to, boolean timerRuns, String outputs) {
        Bench bench = new Bench(from);
        assertThat(bench.on(event)).as(event).isEqualTo(requireNonNullElse(outputs, ""));
        assertThat(bench.state).as(event).isEqualTo(to);
        assertThat(bench.timerNanos > 0).as("the timer runs after %s", event).isEqualTo(timerRuns);
    }
}
