package io.qpsim.actors.internal.ib.rc;

import static io.qpsim.actors.internal.ib.transport.QpBench.MTU;
import static io.qpsim.actors.internal.ib.transport.QpBench.TIMEOUT_NANOS;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.codec.ib.IbField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The path MTU is 256, both retry counts are 1, and two Reads may be outstanding. */
class RcRequesterTest {
    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # history                           | event                | outputs
                                                | post Send            | Send 0!
                                                | post Send size=0     | Send 0!
                                                | post Send size=256   | Send 0!
                                                | post Send size=257   | SendFirst 0, SendLast 1!
                                                | post Write size=600  | WriteFirst 0, WriteMiddle 1, WriteLast 2!
            post Read size=600                  | post Send            | Send 3!
            post Read size=0                    | post Send            | Send 1!
            post Read, post FetchAdd            | post Read, post Send |
            post Read, post FetchAdd, post Read | Data 0               | wr0 SUCCESS, Read 2!
            post Read                           | post Send fenced     |
            post Read, post Send fenced         | Data 0               | wr0 SUCCESS, Send 1!
            post Write                          | post Send fenced     | Send 1!
            """)
    void sending(String history, String event, String outputs) {
        Bench.check(history, event, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            post Send, post Write, post Send | Ack 1                   | wr0 SUCCESS, wr1 SUCCESS
            post Send size=600               | Ack 1                   |
            post Send size=600, Ack 1        | Ack 2                   | wr0 SUCCESS
            post Send, post Read             | Data 1                  | wr0 SUCCESS, wr1 SUCCESS
            post Read size=264               | DataFirst 0, DataLast 1 | wr0 SUCCESS
            post FetchAdd                    | AtomicAck 0             | wr0 SUCCESS
                                             | Ack 0                   | drop
            post Send                        | Ack 1                   | drop
            post Send, post Send, Ack 0      | Ack 0                   | drop
            post Send, post Send, Ack 0      | AccessNak 0             | drop
            post Send                        | Ack 0 syndrome=0x40     | drop
            post Send                        | Ack 0 syndrome=0x65     | drop
            """)
    void completing(String history, String event, String outputs) {
        Bench.check(history, event, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            post Send, post Send, post Send        | SequenceNak 1 | wr0 SUCCESS, Send 1!, Send 2!
            post Send size=600                     | SequenceNak 1 | SendMiddle 1, SendLast 2!
            post Send, post Send                   | timer         | Send 0!, Send 1!
            post Write size=600, Ack 0             | timer         | WriteMiddle 1, WriteLast 2!
            post Send, Ack 0                       | timer         |
            set TIMEOUT 0, post Send               | timer         |
            post Send, set TIMEOUT 0               | timer         |
            post Send, post Read, post Send        | Ack 2         | wr0 SUCCESS, Read 1!, Send 2!
            post FetchAdd, post Read               | Data 1        | FetchAdd 0!, Read 1!
            post Read, post Send, post Send, Ack 1 | Ack 2         | drop
            post Send, post Send                   | RnrNak 1      | wr0 SUCCESS
            post Send, RnrNak 0                    | post Send     |
            post Send, RnrNak 0, post Send         | timer         | Send 0!, Send 1!
            post Send, post Send, RnrNak 0         | Ack 0, timer  | wr0 SUCCESS, Send 1!
            """)
    void recovering(String history, String event, String outputs) {
        Bench.check(history, event, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            post Send, timer                      | timer            | fault retries_used_up
            post Send, timer                      | SequenceNak 0    | fault retries_used_up
            post Read, post Send, Ack 1           | timer            | fault retries_used_up
            post Send, post Send, timer, Ack 0    | timer            | Send 1!
            post Send, RnrNak 0, timer            | RnrNak 0         | fault rnr_retries_used_up
            post Send, RnrNak 0, timer            | timer            | Send 0!
            post Send, post Send, RnrNak 0, timer | RnrNak 1, timer  | wr0 SUCCESS, Send 1!
            post Send                             | InvalidNak 0     | fault nak_invalid_request
            post Send                             | OperationNak 0   | fault nak_operation
            post Send, post Write                 | AccessNak 1      | wr0 SUCCESS, fault nak_access
            post Send                             | Data 0           | fault bad_response
            post Read                             | AtomicAck 0      | fault bad_response
            post FetchAdd                         | Data 0           | fault bad_response
            post Read                             | Data 0 size=4    | fault bad_response_length
                                                  | post Send badkey | fault wrong_l_key_to_send
            post Read badkey                      | Data 0           | fault bad_l_key
            post Send, post Send badkey           | Ack 0            | wr0 SUCCESS, fault wrong_l_key_to_send
            post Write, AccessNak 0               | timer, post Send |
            post Write, AccessNak 0               | Ack 0            | drop
            """)
    void failing(String history, String event, String outputs) {
        Bench.check(history, event, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            post Send, Ack 0 syndrome=0                     | post Send size=600  | SendFirst 1!
            post Send, Ack 0 syndrome=0, post Send size=600 | Ack 1 syndrome=0    | SendMiddle 2!
            post Send, Ack 0 syndrome=0, post Send size=600 | Ack 1 syndrome=1    | SendMiddle 2, SendLast 3!
            post Send, Ack 0 syndrome=0                     | post Write size=300 | WriteFirst 1, WriteLast 2!
            post Send, Ack 0 syndrome=0, Ack 0 syndrome=1   | post Send size=300  | SendFirst 1, SendLast 2!
            """)
    void credits(String history, String event, String outputs) {
        Bench.check(history, event, outputs);
    }

    @Test
    void theTimeoutCountsFromWhenThePacketLeftThePort() {
        Bench bench = new Bench("stall, post Send");
        assertThat(bench.after(TIMEOUT_NANOS * 11 / 2)).isEmpty();
        bench.on("resume");
        assertThat(bench.after(TIMEOUT_NANOS - 1)).isEmpty();
        assertThat(bench.after(1)).isEqualTo("Send 0!");
    }

    @Test
    void aResponseRestartsTheTimeout() {
        Bench bench = new Bench("post Send, post Send");
        bench.after(TIMEOUT_NANOS - 1);
        bench.on("Ack 0");
        assertThat(bench.after(TIMEOUT_NANOS - 1)).isEmpty();
        assertThat(bench.after(1)).isEqualTo("Send 1!");
    }

    @Test
    void aLaterPostDoesNotRestartTheTimeout() {
        Bench bench = new Bench("post Send");
        bench.after(TIMEOUT_NANOS - 1);
        bench.on("post Send");
        assertThat(bench.after(1)).isEqualTo("Send 0!, Send 1!");
    }

    @ParameterizedTest
    @CsvSource({"0x20, 655360000", "0x21, 10000", "0x2C, 640000", "0x3F, 491520000"})
    void anRnrResendWaitsForTheCodedDelay(String syndrome, long nanos) {
        Bench bench = new Bench("post Send, RnrNak 0 syndrome=" + syndrome);
        assertThat(bench.after(nanos - 1)).isEmpty();
        assertThat(bench.after(1)).isEqualTo("Send 0!");
    }

    @Test
    void aRetryCountOfSevenIsSeven() {
        Bench.check(
                "set RETRY_CNT 7, post Send" + ", timer".repeat(6), "timer, timer", "Send 0!, fault retries_used_up");
    }

    @Test
    void anRnrRetryOfSevenIsEndless() {
        Bench.check("set RNR_RETRY 7, post Send" + ", RnrNak 0, timer".repeat(20), "Ack 0", "wr0 SUCCESS");
    }

    @Test
    void aPartlyAnsweredReadIsReissuedForTheRemainder() {
        Bench bench = new Bench("post Read size=600, DataFirst 0");
        long address = bench.lastSent().get(IbField.VA);
        assertThat(bench.on("timer")).isEqualTo("Read 1!");
        assertThat(bench.lastSent().get(IbField.VA)).isEqualTo(address + MTU);
        assertThat(bench.lastSent().get(IbField.DMA_LENGTH)).isEqualTo(600 - MTU);
        assertThat(bench.on("DataFirst 1, DataLast 2 size=88")).isEqualTo("wr0 SUCCESS");
        assertThat(bench.load(0, 601).toHex()).isEqualTo("11".repeat(600) + "00");
    }
}
