package io.qpsim.actors.internal.ib.cm;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.codec.ib.CmMessage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The states of a service id resolution. A number is the SIDR_REP's status. */
class SidrEndpointTest {
    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # from                  | event      | to            | timer | outputs
            IDLE for SIDR           | start      | SIDR_REQ_SENT | true  | SIDR_REQ
            SIDR_REQ_SENT           | SIDR_REP   | DEAD          | false | ESTABLISHED, free
            SIDR_REQ_SENT           | SIDR_REP 2 | DEAD          | false | failed, UNREACHABLE 2, free
            SIDR_REQ_SENT           | timer      | SIDR_REQ_SENT | true  | SIDR_REQ again
            SIDR_REQ_SENT           | abandon    | DEAD          | false | free
            SIDR_REQ_SENT           | REJ        | SIDR_REQ_SENT | true  |
            SIDR_REQ_SENT           | disconnect | SIDR_REQ_SENT | true  |
            SIDR_REQ_SENT           | establish  | SIDR_REQ_SENT | true  |
            IDLE for SIDR passively | start      | SIDR_REQ_RCVD | false |
            SIDR_REQ_RCVD           | accept     | DEAD          | false | SIDR_REP 0, return SUCCESS, free
            SIDR_REQ_RCVD           | reject     | DEAD          | false | SIDR_REP 2, return SUCCESS, free
            SIDR_REQ_RCVD           | abandon    | DEAD          | false | SIDR_REP 2, free
            SIDR_REQ_RCVD           | SIDR_REQ   | SIDR_REQ_RCVD | false |
            SIDR_REQ_RCVD           | SIDR_REP   | SIDR_REQ_RCVD | false |
            SIDR_REQ_RCVD           | disconnect | SIDR_REQ_RCVD | false |
            """)
    void eachStateAndStimulus(String from, String event, CmExchange.State to, boolean timerRuns, String outputs) {
        IbEndpointTest.check(from, event, to, timerRuns, outputs);
    }

    @Test
    void anUnansweredRequestIsResentFifteenTimes() {
        Bench bench = new Bench("SIDR_REQ_SENT");
        for (int i = 0; i < 15; i++) {
            assertThat(bench.on("timer")).isEqualTo("SIDR_REQ again");
        }
        assertThat(bench.on("timer")).isEqualTo("failed, UNREACHABLE ETIMEDOUT, free");
    }

    @Test
    void aRefusalHasTheRequestersIdAndTransaction() {
        CmMessage refusal = new Bench("SIDR_REQ_RCVD, reject").sent.get(0);
        assertThat(refusal.getInt(CmMessage.Part.LOCAL_ID)).isEqualTo(Bench.PEERS_ID);
        assertThat(refusal.getInt(CmMessage.Part.TRANSACTION_ID)).isEqualTo(Bench.PEERS_TRANSACTION);
    }
}
