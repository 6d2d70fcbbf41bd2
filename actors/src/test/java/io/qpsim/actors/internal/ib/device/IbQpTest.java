package io.qpsim.actors.internal.ib.device;

import static io.qpsim.actors.internal.ib.transport.QpBench.MTU;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The states of an InfiniBand QP. It is the host that refuses posts, so a QP sees only those that it lets by. */
class IbQpTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            RESET  | RESET INIT
            INIT   | RESET INIT RTR ERR
            RTR    | RESET RTS ERR
            RTS    | RESET RTS SQD ERR
            SQD    | RESET RTS SQD ERR
            UC SQE | RESET RTS ERR
            ERR    | RESET ERR
            """)
    void onlyTheListedMovesSucceed(String from, String legal) {
        for (QpState target : QpState.values()) {
            Bench bench = new Bench(from);
            QpState before = bench.state;
            boolean allowed = List.of(legal.split(" ")).contains(target.name());
            assertThat(bench.qp.modify(bench.required(target)))
                    .as("to %s", target)
                    .isEqualTo(allowed ? Errno.SUCCESS : Errno.EINVAL);
            assertThat(bench.state).isEqualTo(allowed ? target : before);
        }
    }

    @ParameterizedTest(name = "{0} to {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # from  | to   | optional
            RESET   | INIT | -
            INIT    | INIT | PKEY_INDEX PORT ACCESS_FLAGS
            INIT    | RTR  | PKEY_INDEX ACCESS_FLAGS
            RTR     | RTS  | ACCESS_FLAGS MIN_RNR_TIMER
            RTS     | RTS  | ACCESS_FLAGS MIN_RNR_TIMER
            RTS     | SQD  | EN_SQD_ASYNC_NOTIFY
            SQD     | RTS  | ACCESS_FLAGS MIN_RNR_TIMER
            SQD     | SQD  | AV ACCESS_FLAGS PKEY_INDEX PORT TIMEOUT RETRY_CNT RNR_RETRY MAX_QP_RD_ATOMIC MAX_DEST_RD_ATOMIC MIN_RNR_TIMER
            RTS     | ERR  | -
            UC INIT | RTR  | PKEY_INDEX ACCESS_FLAGS
            UC RTR  | RTS  | ACCESS_FLAGS
            UC SQD  | SQD  | AV ACCESS_FLAGS PKEY_INDEX
            UC SQE  | RTS  | ACCESS_FLAGS
            """)
    void aMoveNeedsEachRequiredAttributeAndAllowsOnlyTheOptional(String from, QpState to, String optional) {
        for (QpAttribute attribute : EnumSet.complementOf(EnumSet.of(QpAttribute.STATE, QpAttribute.CUR_STATE))) {
            Bench bench = new Bench(from);
            QpAttributes changes = bench.required(to).mask().contains(attribute)
                    ? bench.required(to, attribute)
                    : bench.required(to).and(Bench.only(attribute));
            assertThat(bench.qp.modify(changes))
                    .as("%s", changes.mask())
                    .isEqualTo(List.of(optional.split(" ")).contains(attribute.name()) ? Errno.SUCCESS : Errno.EINVAL);
        }
    }

    @Test
    void aRefusedMoveChangesNoAttribute() {
        Bench bench = new Bench("RTS");
        assertThat(bench.qp.modify(bench.required(QpState.RTS).with(QpAttribute.RETRY_CNT, 5)))
                .isEqualTo(Errno.EINVAL);
        assertThat(bench.context.get(QpAttribute.RETRY_CNT)).isOne();
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # from                     | event              | to    | outputs
            RESET                      | Write 0!           | RESET | drop
            INIT                       | Write 0!           | INIT  | drop
            RTR                        | Write 0!           | RTR   | COMM_EST, Ack 0
            RTR, Write 0               | Write 1!           | RTR   | Ack 1
            RTS                        | Write 0!           | RTS   | Ack 0
            SQD                        | Write 0!           | SQD   | Ack 0
            UC SQE, post receive       | Send 0 UC          | SQE   | recv0 SUCCESS
            ERR                        | Write 0!           | ERR   | drop
            RTS                        | Write 0! UC        | RTS   | drop
            RTS                        | Write 0! stranger  | RTS   | drop

            RTS                        | post Send          | RTS   | Send 0!
            SQD                        | post Send          | SQD   |
            UC SQE                     | post Send          | SQE   | wr1 WR_FLUSH_ERR
            ERR                        | post Send          | ERR   | wr0 WR_FLUSH_ERR
            INIT, post receive, to RTR | Send 0             | RTR   | COMM_EST, recv0 SUCCESS
            SQD, post receive          | Send 0             | SQD   | recv0 SUCCESS
            ERR                        | post receive       | ERR   | recv0 WR_FLUSH_ERR

            RESET                      | CQ overflow        | RESET |
            RTS, post Send             | CQ overflow        | ERR   | wr0 WR_FLUSH_ERR, QP_FATAL
            ERR                        | CQ overflow        | ERR   |
            """)
    void packetsAndPosts(String from, String event, QpState to, String outputs) {
        check(from, event, to, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RTS, post Send, post receive               | to ERR    | ERR   | wr0 WR_FLUSH_ERR, recv0 WR_FLUSH_ERR
            RTS, post Send, post receive               | to RESET  | RESET | wr0 discarded, recv0 discarded
            RTS, post Send, to ERR                     | timer     | ERR   |
            SRQ RTS                                    | to ERR    | ERR   | QP_LAST_WQE_REACHED
            SRQ ERR                                    | to ERR    | ERR   |
            RTS, Write 0, to RESET, to INIT, to RTR    | Write 0!  | RTR   | COMM_EST, Ack 0
            RTS, post Send, to RESET, to INIT, to RTR  | to RTS, post Send | RTS | Send 0!
            RTS                                        | drain     | SQD   | SQ_DRAINED
            RTS                                        | to SQD    | SQD   |
            RTS, post Send                             | drain     | SQD   |
            RTS, post Send, drain, post Send           | Ack 0     | SQD   | wr0 SUCCESS, SQ_DRAINED
            RTS, post Send, drain, post Send           | timer     | SQD   | Send 0!
            RTS, post Send, drain, to RTS              | Ack 0     | RTS   | wr0 SUCCESS
            SQD, post Send                             | to RTS    | RTS   | Send 0!
            """)
    void stoppingAndDraining(String from, String event, QpState to, String outputs) {
        check(from, event, to, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RTS, post Send                  | InvalidNak 0     | ERR | wr0 REM_INV_REQ_ERR
            RTS, post Send                  | OperationNak 0   | ERR | wr0 REM_OP_ERR
            RTS, post Write, post Send      | AccessNak 0      | ERR | wr0 REM_ACCESS_ERR, wr1 WR_FLUSH_ERR
            RTS, post Send, timer           | timer            | ERR | wr0 RETRY_EXC_ERR
            RTS, post Send, RnrNak 0, timer | RnrNak 0         | ERR | wr0 RNR_RETRY_EXC_ERR
            RTS, post Send                  | Data 0           | ERR | wr0 BAD_RESP_ERR
            RTS, post Read                  | Data 0 size=4    | ERR | wr0 LOC_LEN_ERR
            RTS, post receive               | post Send badkey | ERR | wr0 LOC_PROT_ERR, recv0 WR_FLUSH_ERR
            UC RTS, post receive            | post Send badkey | SQE | wr0 LOC_PROT_ERR
            UC SQE, to RTS                  | post Send        | RTS | Send 0, wr1 SUCCESS
            """)
    void theRequestersErrors(String from, String event, QpState to, String outputs) {
        check(from, event, to, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RTS                                     | Reserved 0             | InvalidNak 0, QP_REQ_ERR
            RTS                                     | SendLast 0             | InvalidNak 0, QP_REQ_ERR
            RTS, forbid                             | Write 0                | InvalidNak 0, QP_REQ_ERR
            RTS, forbid                             | Read 0                 | InvalidNak 0, QP_REQ_ERR
            RTS, post receive size=600, SendFirst 0 | Write 1                | InvalidNak 1, recv0 REM_INV_REQ_ERR
            RTS                                     | FetchAdd 0 at=4 badkey | InvalidNak 0, QP_ACCESS_ERR
            RTS, stall, Read 0, Read 1              | Read 2                 | InvalidNak 2, QP_ACCESS_ERR
            RTS                                     | Write 0 dma=9          | InvalidNak 0, QP_ACCESS_ERR
            RTS, post receive size=600              | SendFirst 0 size=8     | InvalidNak 0, recv0 REM_INV_REQ_ERR
            RTS, post receive                       | Send 0 size=9          | InvalidNak 0, recv0 LOC_LEN_ERR
            RTS, post receive                       | Write 0 badkey         | AccessNak 0, QP_ACCESS_ERR, recv0 WR_FLUSH_ERR
            RTS, post receive                       | WriteImm 0 badkey      | AccessNak 0, recv0 LOC_ACCESS_ERR
            RTS                                     | Read 0 at=65530        | AccessNak 0, QP_ACCESS_ERR
            RTS                                     | FetchAdd 0 badkey      | AccessNak 0, QP_ACCESS_ERR
            RTS, post receive badkey                | Send 0                 | OperationNak 0, recv0 LOC_PROT_ERR
            """)
    void theRespondersErrors(String from, String event, String outputs) {
        check(from, event, QpState.ERR, outputs);
    }

    @Test
    void aFatalNakWaitsForTheResponsesBeforeIt() {
        Bench bench = new Bench("RTS, stall, Read 0 size=" + 40 * MTU);
        assertThat(bench.on("Write 40 badkey")).isEmpty();
        assertThat(bench.state).isEqualTo(QpState.RTS);
        assertThat(bench.on("resume")).endsWith("DataLast 39, AccessNak 40, QP_ACCESS_ERR");
        assertThat(bench.state).isEqualTo(QpState.ERR);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            UD INIT, post receive size=48       | Send 0 UD          | INIT | drop
            UD RTR, post receive size=48        | Send 7 UD          | RTR  | recv0 SUCCESS
            UD RTS, post receive size=48        | Send 0 UD stranger | RTS  | recv0 SUCCESS
            UD SQE, post receive size=48        | Send 0 UD          | SQE  | recv0 SUCCESS
            UD RTS                              | Send 0 UD          | RTS  | drop
            UD RTS, post receive size=47        | Send 0 UD          | RTS  | drop
            UD RTS, post receive size=48        | Send 0 UD qkey=1   | RTS  | drop
            UD RTS, post receive size=48        | Send 0             | RTS  | drop
            UD RTS, post receive size=48 badkey | Send 0 UD          | ERR  | recv0 LOC_PROT_ERR
            UD RTS                              | post Send          | RTS  | Send 0, wr0 SUCCESS
            UD RTS                              | post Send size=257 | SQE  | wr0 LOC_LEN_ERR
            UD RTS                              | post Write         | SQE  | wr0 LOC_QP_OP_ERR
            UD SQE, to RTS                      | post Send          | RTS  | Send 0, wr1 SUCCESS
            """)
    void datagrams(String from, String event, QpState to, String outputs) {
        check(from, event, to, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            SRQ RTS, share                                | Send 0!              | RTS | recv0 SUCCESS, Ack 0
            SRQ RTS                                       | Send 0!              | RTS | drop, RnrNak 0
            SRQ RTS, share, share, limit 2                | Send 0, Send 1       | RTS | SRQ_LIMIT_REACHED, recv0 SUCCESS, recv1 SUCCESS
            SRQ RTS, share size=600, share, SendFirst 0   | to ERR               | ERR | recv0 WR_FLUSH_ERR, QP_LAST_WQE_REACHED
            XRC_RECV RTS, share                           | Send 0! XRC          | RTS | recv0 SUCCESS, Ack 0
            XRC_RECV RTS                                  | Send 0! XRC          | RTS | drop, RnrNak 0
            XRC_RECV RTS                                  | Read 0 XRC           | RTS | Data 0
            XRC_RECV RTS, share                           | Send 0!              | RTS | drop
            XRC_RECV RTS                                  | Ack 0 XRC            | RTS | drop
            XRC_RECV RTS, share                           | Send 0! XRC srq=2    | ERR | InvalidRdNak 0, QP_ACCESS_ERR
            XRC_RECV RTS, share size=600, SendFirst 0 XRC | to ERR               | ERR | recv0 WR_FLUSH_ERR
            XRC_SEND RTS                                  | post Send, Ack 0 XRC | RTS | Send 0!, wr0 SUCCESS
            XRC_SEND RTS                                  | Write 0! XRC         | RTS | drop
            """)
    void sharedReceives(String from, String event, QpState to, String outputs) {
        check(from, event, to, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RTS                                    | post Bind              | RTS | local, wr0 SUCCESS
            UC RTS                                 | post Bind              | RTS | local, wr0 SUCCESS
            SQD                                    | post Bind              | SQD |
            SQD, post Bind                         | to RTS                 | RTS | local, wr0 SUCCESS
            SQD, post Invalidate                   | to ERR                 | ERR | wr0 WR_FLUSH_ERR
            ERR                                    | post Bind              | ERR | wr0 WR_FLUSH_ERR
            RTS, post Send                         | post Bind              | RTS | local
            RTS, post Send, post Bind              | Ack 0                  | RTS | wr0 SUCCESS, wr1 SUCCESS
            RTS, post Send, post Bind              | timer                  | RTS | Send 0!
            RTS, post Read                         | post Bind fenced       | RTS |
            RTS, post Send                         | post Invalidate fenced | RTS |
            RTS, post Send, post Invalidate fenced | Ack 0                  | RTS | wr0 SUCCESS, local, wr1 SUCCESS
            RTS                                    | post Bind badkey       | ERR | wr0 MW_BIND_ERR
            UC RTS                                 | post Bind badkey       | SQE | wr0 MW_BIND_ERR
            RTS, post Send, post Bind badkey       | Ack 0                  | ERR | wr0 SUCCESS, wr1 MW_BIND_ERR
            """)
    void bindsAndInvalidationsTakeEffectInTheirTurn(String from, String event, QpState to, String outputs) {
        check(from, event, to, outputs);
    }

    private static void check(String from, String event, QpState to, String outputs) {
        Bench bench = new Bench(from);
        assertThat(bench.on(event)).isEqualTo(requireNonNullElse(outputs, ""));
        assertThat(bench.state).isEqualTo(to);
    }
}
