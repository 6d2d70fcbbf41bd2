package io.qpsim.actors.internal.ib.rc;

import static io.qpsim.actors.internal.ib.transport.QpBench.MTU;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.wire.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The path MTU is 256, and two Reads or atomics are remembered. {@code IbQpTest} has the table of errors. */
class RcResponderTest {
    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # history             | event                                  | outputs
            post receive          | Send 0!                                | recv0 SUCCESS, Ack 0
            post receive          | Send 0                                 | recv0 SUCCESS
            post receive size=600 | SendFirst 0, SendMiddle 1, SendLast 2! | recv0 SUCCESS, Ack 2
            post receive size=600 | SendFirst 0!                           | Ack 0
            post receive          | Write 0!                               | Ack 0
            post receive          | WriteImm 0!                            | recv0 SUCCESS, Ack 0
                                  | Write 0! size=0 badkey                 | Ack 0
                                  | Read 0 size=0 badkey                   | Data 0
                                  | Read 0 size=600                        | DataFirst 0, DataMiddle 1, DataLast 2
            Read 0 size=600       | Write 3!                               | Ack 3
                                  | FetchAdd 0                             | AtomicAck 0
            """)
    void inSequence(String history, String event, String outputs) {
        Bench.check(history, event, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            Write 0                   | Write 2!        | drop, SequenceNak 1
            Write 0, Write 2          | Write 3!        | drop
            Write 0, Write 2          | Write 0!        | drop, Ack 0
            Write 0, Write 2          | Write 1!        | Ack 1
            Write 0, Write 2, Write 1 | Write 3!        | drop, SequenceNak 2
                                      | Write 8388608!  | drop, SequenceNak 0
                                      | Send 0!         | drop, RnrNak 0
                                      | SendFirst 0     | drop, RnrNak 0
            WriteFirst 0 dma=264      | WriteLastImm 1! | drop, RnrNak 1
            Send 0                    | Write 1!        | drop
            Send 0, post receive      | Send 0!         | recv0 SUCCESS, Ack 0
            Write 0 badkey            | Write 0!        | drop
            """)
    void afterAGapOrANak(String history, String event, String outputs) {
        Bench.check(history, event, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            post receive, post receive, Send 0 | Send 0!                | drop, Ack 0
            Write 0, Write 1, Write 2          | Write 0!               | drop, Ack 2
            Write 0                            | Write 0! badkey        | drop, Ack 0
            Read 0 size=600                    | Read 0 size=600        | DataFirst 0, DataMiddle 1, DataLast 2
            Read 0 size=600                    | Read 1 at=256 size=344 | DataFirst 1, DataLast 2
            Read 0 size=600                    | Read 2 at=512 size=88  | Data 2
            Read 0 size=600                    | Read 2 at=512 size=89  | drop
            Read 0, deregister                 | Read 0                 | drop
            Read 0, Read 1, Read 2             | Read 0                 | drop
            Read 0, Read 1, Read 2             | Read 1                 | Data 1
            Write 0                            | Read 0                 | drop
            FetchAdd 0                         | FetchAdd 0             | AtomicAck 0
            FetchAdd 0, Read 1, Read 2         | FetchAdd 0             | drop
            """)
    void duplicates(String history, String event, String outputs) {
        Bench.check(history, event, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            stall, Read 0, Read 1         | Read 2     | fault too_many_reads
            stall, FetchAdd 0, Read 1     | FetchAdd 2 | fault too_many_reads
            stall, Read 0, Read 1, resume | Read 2     | Data 2
            Read 0, stall, Read 1         | Read 2     | Data 2
            # The answer to a duplicate takes no slot.
            Read 0, Read 1, stall, Read 0 | Read 2     | Data 2
            set MAX_DEST_RD_ATOMIC 0      | Read 0     | fault too_many_reads
            set MAX_DEST_RD_ATOMIC 3, Read 0, stall, Read 1 size=10240, set MAX_DEST_RD_ATOMIC 1 | Read 41 | fault too_many_reads
            """)
    void aReadHoldsItsSlotUntilItsAnswerHasLeftThePort(String history, String event, String outputs) {
        Bench.check(history, event, outputs);
    }

    @Test
    void anAckDoesNotOvertakeAReadResponseThatWaitsForThePort() {
        Bench bench = new Bench("stall, Read 0 size=" + 40 * MTU);
        assertThat(bench.on("Write 40!")).isEmpty();
        assertThat(bench.on("resume")).endsWith("DataLast 39, Ack 40");
    }

    @Test
    void theMsnCountsMessagesOfEveryKindButNoDuplicates() {
        Bench bench =
                new Bench("WriteFirst 0! dma=264, WriteLast 1!, WriteLast 1!, Read 2, Read 2, FetchAdd 3, Write 9");
        assertThat(bench.sent).extracting(packet -> packet.getInt(IbField.MSN)).containsExactly(0, 1, 1, 2, 2, 3, 3);
    }

    @ParameterizedTest(name = "{0} receives, SRQ {1}")
    @CsvSource({"0, false, 0", "4, false, 4", "5, false, 4", "6, false, 5", "0, true, 31"})
    void creditsRoundDownAndAnSrqHasNone(int receives, boolean onSrq, int code) {
        Bench bench = new Bench("post receive, ".repeat(receives) + "Write 0!", onSrq);
        assertThat(bench.lastSent().getInt(IbField.SYNDROME)).isEqualTo(code);
    }

    @Test
    void anRnrNakCarriesTheRespondersOwnTimer() {
        assertThat(new Bench("set MIN_RNR_TIMER 5, Send 0").lastSent().getInt(IbField.SYNDROME))
                .isEqualTo(0x25);
    }

    @Test
    void aDuplicateWriteLeavesMemoryAloneAndADuplicateReadReadsItAgain() {
        Bench bench = new Bench("Write 0 size=2, Read 1 size=2");
        assertThat(bench.lastSent().payload()).isEqualTo(Bytes.hex("1111"));
        bench.store(0, Bytes.hex("2222"));
        bench.on("Write 0 size=2, Read 1 size=2");
        assertThat(bench.lastSent().payload()).isEqualTo(Bytes.hex("2222"));
    }

    /** Each atomic adds 5, or swaps it in, to a word that starts as 0. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            # packets                          | returned | left
            FetchAdd 0, FetchAdd 1             | 5        | 10
            FetchAdd 0, FetchAdd 1, FetchAdd 0 | 0        | 10
            CmpSwap 0                          | 0        | 5
            CmpSwap 0, CmpSwap 0               | 0        | 5
            CmpSwap 0 compare=1                | 0        | 0
            """)
    void anAtomicRunsOnce(String packets, long returned, long left) {
        Bench bench = new Bench(packets);
        assertThat(bench.lastSent().get(IbField.ORIGINAL)).isEqualTo(returned);
        assertThat(bench.load(0, Long.BYTES)).isEqualTo(HostMemory.wordOf(left));
    }
}
