package io.qpsim.actors.internal.iwarp.rdmap;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The states of an iWARP QP. After {@code finish} our FIN may go, and {@code pass end} hands the peer's FIN, or a
 * timeout, on to the connection manager.
 */
class QpTest {
    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # from             | event               | to        | outputs
            IDLE               | modify INIT         | IDLE      |
            IDLE               | modify RTS          | IDLE      | EINVAL
            IDLE               | modify SQD          | IDLE      | EINVAL
            IDLE               | modify SQE          | IDLE      | EINVAL
            IDLE, post receive | modify ERR          | ERROR     | recv0 WR_FLUSH_ERR
            IDLE               | modify rights       | IDLE      |
            RTS                | modify INIT         | RTS       | EINVAL
            RTS                | modify RTS          | RTS       |
            RTS                | modify SQD          | CLOSING   | close, finish
            RTS                | modify SQE, verdict | TERMINATE | raise application, Terminate 0000, finish
            RTS, post receive  | modify ERR          | ERROR     | detach, recv0 WR_FLUSH_ERR, abort
            RTS                | modify rights       | RTS       | EINVAL
            CLOSING            | modify INIT         | CLOSING   | EINVAL
            CLOSING            | modify RTS          | CLOSING   | EINVAL
            CLOSING            | modify SQE          | CLOSING   | EINVAL
            TERMINATE          | modify INIT         | TERMINATE | EINVAL
            TERMINATE          | modify RTS          | TERMINATE | EINVAL
            TERMINATE          | modify SQD          | TERMINATE | EINVAL
            ERROR              | modify INIT         | IDLE      |
            ERROR              | modify RESET        | IDLE      |
            ERROR              | modify RTS          | ERROR     | EINVAL
            ERROR              | modify ERR          | ERROR     |
            """)
    void movesByTheApplication(String from, String event, IwarpState to, String outputs) {
        check("standard", from, event, to, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            IDLE                   | connect    | RTS       |
            RTS                    | connect    | RTS       | refused
            CLOSING                | connect    | CLOSING   | refused
            TERMINATE              | connect    | TERMINATE | refused
            ERROR                  | connect    | ERROR     | refused
            RTS                    | disconnect | CLOSING   | finish
            RTS                    | peer close | CLOSING   | finish
            RTS                    | closed     | ERROR     | detach
            RTS, post receive      | aborted    | ERROR     | detach, recv0 WR_FLUSH_ERR
            CLOSING                | peer close | CLOSING   |
            CLOSING, post receive  | closed     | IDLE      | detach, recv0 WR_FLUSH_ERR
            CLOSING, Send, verdict | closed     | ERROR     | detach
            CLOSING                | aborted    | ERROR     | detach
            TERMINATE              | disconnect | TERMINATE |
            TERMINATE              | peer close | ERROR     | detach
            TERMINATE              | closed     | ERROR     | detach
            TERMINATE              | aborted    | ERROR     | detach
            """)
    void movesByTheConnectionManager(String from, String event, IwarpState to, String outputs) {
        check("standard", from, event, to, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RTS                                   | post Send            | RTS       | SEND, wr0 SUCCESS
            IDLE, accept                          | post Send            | RTS       |
            IDLE, accept, post Send, post receive | Send                 | RTS       | recv0 SUCCESS, SEND, wr0 SUCCESS
            RTS, post receive                     | Send                 | RTS       | recv0 SUCCESS
            CLOSING, post receive                 | Send                 | CLOSING   | recv0 SUCCESS
            TERMINATE, post receive               | Send                 | TERMINATE | drop
            TERMINATE                             | post Send            | TERMINATE |
            RTS                                   | Send                 | RTS       | raise no_buffer
            RTS, Send                             | post Send, Send      | RTS       | drop
            RTS, Send                             | verdict              | TERMINATE | Terminate 1202, finish, QP_FATAL
            RTS                                   | Terminate, verdict   | TERMINATE | raise received, finish, QP_FATAL
            # Nothing follows our FIN, and the side that accepted sends nothing before a valid FPDU.
            CLOSING, Send                         | verdict              | CLOSING   | QP_FATAL
            IDLE, accept, bad CRC                 | CRC verdict          | TERMINATE | finish, QP_FATAL
            IDLE, post receive                    | CQ overflow          | ERROR     | recv0 WR_FLUSH_ERR, QP_FATAL
            RTS                                   | CQ overflow, verdict | TERMINATE | raise cq_overflow, Terminate 0000, finish, QP_FATAL
            ERROR                                 | CQ overflow          | ERROR     |
            """)
    void trafficAndFaults(String from, String event, IwarpState to, String outputs) {
        check("standard", from, event, to, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RTS, Send, bad CRC | CRC verdict                   | RTS       |
            RTS, Send, bad CRC | CRC verdict, verdict          | TERMINATE | Terminate 1202, finish, QP_FATAL
            RTS, Send, bad CRC | verdict, CRC verdict          | TERMINATE | Terminate 1202, finish, QP_FATAL
            RTS, Send          | CRC verdict, bad CRC, verdict | TERMINATE | Terminate 1202, finish, QP_FATAL
            RTS, bad CRC       | CQ overflow, CRC verdict      | TERMINATE | Terminate 2002, finish, QP_FATAL
            RTS, bad CRC       | Send, CRC verdict             | TERMINATE | drop, Terminate 2002, finish, QP_FATAL
            RTS                | CRC verdict, bad CRC          | TERMINATE | Terminate 2002, finish, QP_FATAL
            RTS, Send          | CQ overflow                   | RTS       |
            TERMINATE          | bad CRC, CRC verdict          | TERMINATE |
            TERMINATE          | CQ overflow                   | TERMINATE |
            """)
    void theFirstFaultWins(String from, String event, IwarpState to, String outputs) {
        check("standard", from, event, to, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RTS                                 | FIN         | RTS       | pass end
            TERMINATE                           | FIN         | TERMINATE | pass end
            RTS, Send                           | FIN         | RTS       |
            RTS, Send, FIN                      | verdict     | TERMINATE | Terminate 1202, finish, QP_FATAL, pass end
            RTS, bad CRC                        | FIN         | RTS       |
            RTS, bad CRC, FIN                   | CRC verdict | TERMINATE | Terminate 2002, finish, QP_FATAL, pass end
            RTS, Send, bad CRC, FIN             | CRC verdict | RTS       |
            RTS, CRC verdict, bad CRC           | FIN         | TERMINATE | pass end
            RTS, post receive, half a Send      | FIN         | RTS       | raise bad_close
            RTS, post receive, half a Send, FIN | verdict     | TERMINATE | Terminate 2001, finish, QP_FATAL, pass end
            RTS                                 | timeout     | RTS       | finish, raise retries_exhausted
            RTS, timeout                        | verdict     | TERMINATE | QP_FATAL, pass end
            """)
    void theEndOfTheStreamIsHeldUntilTheVerdict(String from, String event, IwarpState to, String outputs) {
        check("standard", from, event, to, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RTS, bad CRC                          | CRC verdict | TERMINATE | Terminate 2302, finish
            RTS, Terminate                        | verdict     | TERMINATE | finish
            RTS, Terminate, verdict               | peer close  | TERMINATE |
            RTS, post receive, Terminate, verdict | closed      | ERROR     | detach, recv0 WR_FLUSH_ERR, QP_FATAL
            RTS, Terminate, verdict               | modify ERR  | ERROR     | detach, QP_FATAL, abort
            RTS, peer close, bad CRC              | CRC verdict | CLOSING   |
            """)
    void nesReportsAnErrorOnlyOnceTcpHasClosed(String from, String event, IwarpState to, String outputs) {
        check("nes", from, event, to, outputs);
    }

    @Test
    void aPostThatCrossedAFlushIsMissedEvenOnTheNextConnection() {
        Bench bench = new Bench("standard", "CLOSING");
        int flushesSeen = bench.status.flushes();
        assertThat(bench.qp.missed(flushesSeen)).isFalse();
        bench.on("closed, connect");
        assertThat(bench.qp.missed(flushesSeen)).isTrue();
        assertThat(bench.qp.missed(bench.status.flushes())).isFalse();
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RTS                                          | post Read        | RTS       | READ_REQUEST
            RTS, post Read                               | Read Response    | RTS       | wr0 SUCCESS
            RTS, post Read                               | post Send        | RTS       | SEND
            RTS, post Read, post Send                    | Read Response    | RTS       | wr0 SUCCESS, wr1 SUCCESS
            RTS, post Read                               | post fenced Send | RTS       |
            RTS, post Read, post fenced Send             | Read Response    | RTS       | wr0 SUCCESS, SEND, wr1 SUCCESS
            RTS, post Read                               | post Invalidate  | RTS       | local
            IDLE, accept                                 | post Invalidate  | RTS       | local, wr0 SUCCESS
            IDLE, depth 1, connect, post Read            | post Read        | RTS       |
            IDLE, depth 1, connect, post Read, post Read | Read Response    | RTS       | wr0 SUCCESS, READ_REQUEST
            IDLE, depth 0, connect                       | post Read        | RTS       | raise read_while_ord_zero
            RTS, post Read                               | aborted          | ERROR     | detach, wr0 WR_FLUSH_ERR
            RTS, post Read                               | disconnect       | CLOSING   | finish
            RTS, post Read, disconnect                   | Read Response    | CLOSING   | wr0 SUCCESS
            RTS                                          | Read Response    | RTS       | raise unexpected_opcode
            RTS                                          | Read             | RTS       | READ_RESPONSE
            IDLE, depth 1, connect, Read                 | Read             | RTS       | raise too_many_reads
            RTS, Read of a bad key                       | verdict          | TERMINATE | Terminate 0100, finish, QP_ACCESS_ERR
            TERMINATE                                    | Read             | TERMINATE | drop
            """)
    void readsAndWhatWaitsForThem(String from, String event, IwarpState to, String outputs) {
        check("standard", from, event, to, outputs);
    }

    private static void check(String profile, String from, String event, IwarpState to, String outputs) {
        Bench bench = new Bench(profile, from);
        assertThat(bench.on(event)).isEqualTo(requireNonNullElse(outputs, ""));
        assertThat(bench.status.state()).isEqualTo(to);
    }
}
