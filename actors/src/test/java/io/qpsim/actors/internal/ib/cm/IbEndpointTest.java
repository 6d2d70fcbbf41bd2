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
            # from         | event         | to          | timer | outputs
            IDLE           | start         | REQ_SENT    | true  | REQ
            REQ_SENT       | REP           | REP_RCVD    | false | CONNECT_RESPONSE
            REQ_SENT       | REJ of REQ    | DEAD        | false | failed, REJECTED 28, free
            REQ_SENT       | timer         | REQ_SENT    | true  | REQ again
            REP_RCVD       | establish     | ESTABLISHED | false | RTU
            REP_RCVD       | REP           | REP_RCVD    | false | MRA of REP
            REP_RCVD       | REJ           | TIMEWAIT    | true  | failed, REJECTED 28
            REQ_SENT       | REJ 10 of REQ | TIMEWAIT    | true  | failed, REJECTED 10
            ESTABLISHED    | REP           | ESTABLISHED | false | RTU again
            IDLE passively | start         | REQ_RCVD    | false |
            REQ_RCVD       | accept        | REP_SENT    | true  | REP, return SUCCESS
            REQ_RCVD       | reject        | DEAD        | false | REJ 28, return SUCCESS, free
            REQ_RCVD       | REQ           | REQ_RCVD    | false | MRA of REQ
            REQ_RCVD       | REJ 4         | DEAD        | false |
            DEAD passively | accept        | DEAD        | false | return EINVAL, free
            DEAD passively | reject        | DEAD        | false | return EINVAL, free
            REP_SENT       | RTU           | ESTABLISHED | false | ESTABLISHED
            REP_SENT       | establish     | ESTABLISHED | false | ESTABLISHED
            REP_SENT       | timer         | REP_SENT    | true  | REP again
            REP_SENT       | REJ           | DEAD        | false | failed, REJECTED 28, free
            REP_SENT       | REJ 4         | DEAD        | false | failed, REJECTED 4, free
            REP_SENT       | REJ 10        | TIMEWAIT    | true  | failed, REJECTED 10
            """)
    void opening(String from, String event, CmExchange.State to, boolean timerRuns, String outputs) {
        check(from, event, to, timerRuns, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            ESTABLISHED           | disconnect | DREQ_SENT | true  | DREQ
            ESTABLISHED passively | disconnect | DREQ_SENT | true  | DREQ
            ESTABLISHED           | stale      | DREQ_SENT | true  | DREQ
            ESTABLISHED           | DREQ       | DREQ_RCVD | false | DISCONNECTED
            ESTABLISHED passively | DREQ       | DREQ_RCVD | false | DISCONNECTED
            REP_SENT              | DREQ       | DREQ_RCVD | false | DISCONNECTED
            ESTABLISHED           | REJ        | TIMEWAIT  | true  | failed, REJECTED 28
            DREQ_SENT             | DREP       | TIMEWAIT  | true  | DISCONNECTED
            DREQ_SENT             | DREQ       | DREQ_RCVD | false | DISCONNECTED
            DREQ_SENT             | REJ        | TIMEWAIT  | true  | failed, REJECTED 28
            DREQ_SENT             | timer      | DREQ_SENT | true  | DREQ again
            DREQ_RCVD             | disconnect | TIMEWAIT  | true  | DREP
            DREQ_SENT, DREQ       | DREP       | TIMEWAIT  | true  |
            TIMEWAIT              | DREQ       | TIMEWAIT  | true  | DREP again
            TIMEWAIT              | timer      | DEAD      | false | TIMEWAIT_EXIT, free
            """)
    void closing(String from, String event, CmExchange.State to, boolean timerRuns, String outputs) {
        check(from, event, to, timerRuns, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            REQ_SENT              | abandon | DEAD | false | REJ 4, free
            REQ_RCVD              | abandon | DEAD | false | REJ 28, free
            REP_SENT              | abandon | DEAD | false | REJ 28, free
            REP_RCVD              | abandon | DEAD | false | REJ 28, free
            ESTABLISHED           | abandon | DEAD | false | DREQ, free
            ESTABLISHED passively | abandon | DEAD | false | DREQ, free
            DREQ_SENT             | abandon | DEAD | false | free
            DREQ_RCVD             | abandon | DEAD | false | DREP, free
            TIMEWAIT              | abandon | DEAD | false | free
            DEAD passively        | abandon | DEAD | false | free
            """)
    void destroyingTheId(String from, String event, CmExchange.State to, boolean timerRuns, String outputs) {
        check(from, event, to, timerRuns, outputs);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            REQ_SENT              | RTU, DREQ, DREP, SIDR_REP, establish, disconnect, stale
            REQ_RCVD              | REP, RTU, MRA, DREQ, DREP, establish, disconnect, stale
            REP_SENT              | REQ, REP, DREP, foreign RTU, foreign REJ, foreign DREQ, disconnect, stale
            REP_RCVD              | RTU, MRA, DREQ, DREP, foreign REP, foreign REJ, disconnect, stale
            ESTABLISHED           | RTU, MRA, DREP, foreign REP, foreign REJ, foreign DREQ, DREQ for another QP, establish
            ESTABLISHED passively | REQ, REP, RTU, MRA, DREP, DREQ for another QP, establish
            DREQ_SENT             | REQ, REP, RTU, MRA, foreign DREP, establish, disconnect, stale
            DREQ_RCVD             | REQ, REP, RTU, MRA, REJ, DREQ, establish, stale
            TIMEWAIT              | REP, RTU, MRA, REJ, DREP, DREQ for another QP, establish, disconnect, stale
            DEAD passively        | REP, RTU, MRA, REJ, DREQ, DREP, establish, disconnect, stale
            """)
    void whatIsOutOfTurnChangesNothing(String from, String events) {
        Bench before = new Bench(from);
        Stream.of(events.split(", ")).forEach(event -> check(from, event, before.state, before.timerNanos > 0, ""));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            REQ_SENT    | REJ, REJ 4
            REQ_RCVD    | REJ of REQ, foreign REJ, foreign REJ 4, REJ for another id
            REP_SENT    | REJ of REQ, REJ 10 of REQ, foreign REJ 4, REJ for another id
            REP_RCVD    | REJ of REQ, REJ 10 of REQ
            ESTABLISHED | REJ of REQ, REJ 10 of REQ
            DREQ_SENT   | REJ of REQ, REJ 10 of REQ
            """)
    void aRejThatLinuxWouldNotMatchChangesNothing(String from, String events) {
        whatIsOutOfTurnChangesNothing(from, events);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            REQ_SENT                                    | REQ  | DEAD     | UNREACHABLE ETIMEDOUT, free
            REP_SENT                                    | REP  | DEAD     | UNREACHABLE ETIMEDOUT, free
            DREQ_SENT                                   | DREQ | TIMEWAIT | DISCONNECTED ETIMEDOUT
            # The resends of the REQ are not counted against the DREQ.
            REQ_SENT, timer, REP, establish, disconnect | DREQ | TIMEWAIT | DISCONNECTED ETIMEDOUT
            """)
    void anUnansweredMessageIsResentFifteenTimes(String from, String message, CmExchange.State to, String ending) {
        Bench bench = new Bench(from);
        for (int i = 0; i < 15; i++) {
            assertThat(bench.timerNanos).isEqualTo(4096L << 20);
            assertThat(bench.on("timer")).isEqualTo(message + " again");
        }
        assertThat(bench.on("timer")).endsWith(ending);
        assertThat(bench.state).isEqualTo(to);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"REQ_SENT, REQ, REP", "REP_SENT, REP, REQ"})
    void theFirstMraOfTheMessageLengthensEveryWait(String from, String message, String other) {
        Bench bench = new Bench(from + ", MRA of " + other);
        assertThat(bench.timerNanos).isEqualTo(4096L << 20);

        bench.on("MRA of " + message);
        long lengthened = bench.timerNanos;
        assertThat(lengthened).isBetween(4096L << 24, 4096L << 25);

        bench.timerNanos = 1;
        bench.on("MRA of " + message);
        assertThat(bench.timerNanos).isOne();
        assertThat(bench.on("timer")).isEqualTo(message + " again");
        assertThat(bench.timerNanos).isEqualTo(lengthened);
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
        assertThat(new Bench("ESTABLISHED passively, DREQ, disconnect").sent)
                .hasSize(2)
                .allSatisfy(mad -> {
                    assertThat(mad.getInt(CmMessage.Part.TRANSACTION_ID)).isEqualTo(Bench.PEERS_TRANSACTION);
                    assertThat(mad.getInt(CmMessage.Part.LOCAL_ID)).isEqualTo(Bench.OUR_ID);
                    assertThat(mad.getInt(CmMessage.Part.REMOTE_ID)).isEqualTo(Bench.PEERS_ID);
                });
    }

    static void check(String from, String event, CmExchange.State to, boolean timerRuns, String outputs) {
        Bench bench = new Bench(from);
        assertThat(bench.on(event)).as(event).isEqualTo(requireNonNullElse(outputs, ""));
        assertThat(bench.state).as(event).isEqualTo(to);
        assertThat(bench.timerNanos > 0).as("the timer runs after %s", event).isEqualTo(timerRuns);
    }
}
