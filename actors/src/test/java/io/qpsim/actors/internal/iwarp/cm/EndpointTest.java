package io.qpsim.actors.internal.iwarp.cm;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.codes.CplStatus;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The cxgb3 driver's tables. Upcalls go by rdma_cm's names: CLOSE is DISCONNECTED, and DISCONNECT is not shown. */
class EndpointTest {
    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # from                 | event          | to           | timer | outputs
            IDLE                   | syn            | CONNECTING   | false | PASS_ACCEPT_RPL
            CONNECTING             | PASS_ESTABLISH | MPA_REQ_WAIT | true  |
            MPA_REQ_WAIT           | request        | MPA_REQ_RCVD | false | CONNECT_REQUEST
            MPA_REQ_WAIT           | reply          | ABORTING     | false | ABORT_REQ
            MPA_REQ_RCVD           | accept         | FPDU_MODE    | false | QP to RTS, TX_DATA, ESTABLISHED, return SUCCESS
            MPA_REQ_RCVD           | receives, accept | MPA_REQ_RCVD | false | QP to RTS
            MPA_REQ_RCVD accepting | TX_DMA_ACK     | FPDU_MODE    | false | TX_DATA, ESTABLISHED, return SUCCESS
            MPA_REQ_RCVD           | reject         | CLOSING      | true  | TX_DATA, CLOSE_CON_REQ, return SUCCESS
            DEAD                   | accept         | DEAD         | false | return ECONNRESET
            DEAD                   | reject         | DEAD         | false | return ECONNRESET
            IDLE                   | connect        | CONNECTING   | false | return SUCCESS, ACT_OPEN_REQ
            CONNECTING actively    | ACT_ESTABLISH  | MPA_REQ_SENT | true  | free atid, TX_DATA
            MPA_REQ_SENT           | reply          | FPDU_MODE    | false | QP to RTS, ESTABLISHED
            MPA_REQ_SENT           | request        | ABORTING     | false | ABORT_REQ, CONNECT_ERROR EPROTO
            MPA_REQ_SENT           | TX_DMA_ACK     | MPA_REQ_SENT | true  |
            """)
    void opening(String from, String event, String to, boolean timerRuns, String outputs) {
        check(from, event, to, timerRuns, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            MPA_REQ_WAIT           | PEER_CLOSE    | MORIBUND     | true  | CLOSE_CON_REQ
            MPA_REQ_SENT           | PEER_CLOSE    | MORIBUND     | true  | REJECTED ECONNRESET, CLOSE_CON_REQ
            MPA_REQ_RCVD           | PEER_CLOSE    | MORIBUND     | false | CLOSE_CON_REQ
            MPA_REQ_RCVD accepting | PEER_CLOSE    | MORIBUND     | false | QP to ERROR, return ECONNRESET, CLOSE_CON_REQ
            FPDU_MODE              | PEER_CLOSE    | MORIBUND     | true  | QP to CLOSING, CLOSE_CON_REQ
            CLOSING                | PEER_CLOSE    | MORIBUND     | true  |
            MORIBUND               | PEER_CLOSE    | DEAD         | false | QP to IDLE, DISCONNECTED
            ABORTING               | PEER_CLOSE    | ABORTING     | false |
            DEAD                   | PEER_CLOSE    | DEAD         | false |

            CLOSING                | CLOSE_CON_RPL | MORIBUND     | true  |
            MORIBUND               | CLOSE_CON_RPL | DEAD         | false | QP to IDLE, DISCONNECTED
            ABORTING               | CLOSE_CON_RPL | ABORTING     | false |
            DEAD                   | CLOSE_CON_RPL | DEAD         | false |

            CONNECTING             | abort pair    | DEAD         | false | ABORT_RPL
            MPA_REQ_WAIT           | abort pair    | DEAD         | false | ABORT_RPL
            MPA_REQ_SENT           | abort pair    | DEAD         | false | REJECTED ECONNRESET, ABORT_RPL
            MPA_REQ_RCVD           | abort pair    | DEAD         | false | ABORT_RPL
            MPA_REQ_RCVD accepting | abort pair    | DEAD         | false | QP to ERROR, return ECONNRESET, ABORT_RPL
            FPDU_MODE              | abort pair    | DEAD         | false | QP to ERROR, DISCONNECTED ECONNRESET, ABORT_RPL
            CLOSING                | abort pair    | DEAD         | false | QP to ERROR, DISCONNECTED ECONNRESET, ABORT_RPL
            MORIBUND               | abort pair    | DEAD         | false | QP to ERROR, DISCONNECTED ECONNRESET, ABORT_RPL
            ABORTING               | abort pair    | ABORTING     | false | ABORT_RPL
            DEAD                   | abort pair    | DEAD         | false |

            CONNECTING             | timer         | CONNECTING   | false |
            MPA_REQ_WAIT           | timer         | ABORTING     | false | ABORT_REQ
            MPA_REQ_SENT           | timer         | ABORTING     | false | UNREACHABLE ETIMEDOUT, ABORT_REQ
            MPA_REQ_RCVD           | timer         | MPA_REQ_RCVD | false |
            FPDU_MODE              | timer         | FPDU_MODE    | false |
            CLOSING                | timer         | ABORTING     | false | QP to ERROR, ABORT_REQ
            MORIBUND               | timer         | ABORTING     | false | QP to ERROR, ABORT_REQ
            ABORTING               | timer         | ABORTING     | false |
            DEAD                   | timer         | DEAD         | false |

            ABORTING               | ABORT_RPL_RSS | ABORTING     | false |
            ABORTING               | reply pair    | DEAD         | false | DISCONNECTED
            FPDU_MODE              | reply pair    | FPDU_MODE    | false |
            FPDU_MODE              | good close    | FPDU_MODE    | false |
            FPDU_MODE              | bad close     | ABORTING     | false | QP to ERROR, ABORT_REQ
            CLOSING                | bad close     | ABORTING     | false | QP to ERROR, ABORT_REQ
            MORIBUND               | bad close     | ABORTING     | false | QP to ERROR, ABORT_REQ
            ABORTING               | bad close     | ABORTING     | false | ABORT_REQ
            """)
    void closingAndAborting(String from, String event, String to, boolean timerRuns, String outputs) {
        check(from, event, to, timerRuns, outputs);
    }

    @ParameterizedTest(name = "{0} + {1}")
    @CsvSource(delimiter = '|', textBlock = """
            MPA_REQ_WAIT | disconnect        | CLOSING  | true  | CLOSE_CON_REQ
            MPA_REQ_SENT | disconnect        | CLOSING  | true  | CLOSE_CON_REQ
            MPA_REQ_RCVD | disconnect        | CLOSING  | true  | CLOSE_CON_REQ
            FPDU_MODE    | disconnect        | CLOSING  | true  | QP to CLOSING, CLOSE_CON_REQ
            CLOSING      | disconnect        | CLOSING  | true  |
            MORIBUND     | disconnect        | MORIBUND | true  |
            ABORTING     | disconnect        | ABORTING | false |
            DEAD         | disconnect        | DEAD     | false |
            MPA_REQ_WAIT | abrupt disconnect | ABORTING | true  | ABORT_REQ
            MPA_REQ_SENT | abrupt disconnect | ABORTING | true  | ABORT_REQ
            MPA_REQ_RCVD | abrupt disconnect | ABORTING | false | ABORT_REQ
            FPDU_MODE    | abrupt disconnect | ABORTING | false | QP to ERROR, ABORT_REQ
            CLOSING      | abrupt disconnect | CLOSING  | true  |
            MORIBUND     | abrupt disconnect | MORIBUND | true  |
            ABORTING     | abrupt disconnect | ABORTING | false |
            DEAD         | abrupt disconnect | DEAD     | false |
            """)
    void disconnecting(String from, String event, String to, boolean timerRuns, String outputs) {
        check(from, event, to, timerRuns, outputs);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            PEER_CLOSE        | CONNECTING
            CLOSE_CON_RPL     | CONNECTING MPA_REQ_WAIT MPA_REQ_SENT MPA_REQ_RCVD FPDU_MODE
            disconnect        | IDLE CONNECTING
            abrupt disconnect | IDLE CONNECTING
            accept            | CONNECTING MPA_REQ_WAIT FPDU_MODE CLOSING MORIBUND ABORTING
            reject            | CONNECTING MPA_REQ_WAIT FPDU_MODE CLOSING MORIBUND ABORTING
            """)
    void whatHitsAnAssertionInTheDriverIsReported(String event, String states) {
        assertThat(states.split(" "))
                .allSatisfy(state -> assertThat(Bench.cxgb3(state).on(event)).startsWith("crash"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CONNECTING",
                "MPA_REQ_WAIT",
                "MPA_REQ_SENT",
                "MPA_REQ_RCVD",
                "FPDU_MODE",
                "CLOSING",
                "MORIBUND",
                "ABORTING"
            })
    void theFirstAbortDoesNothingAndNegativeAdviceIsNotTheSecond(String state) {
        Bench bench = Bench.cxgb3(state);

        assertThat(bench.on(new Cpl.AbortReqRss(Bench.HWTID, new CplStatus(35))))
                .isEmpty();
        assertThat(bench.on("ABORT_REQ_RSS")).isEmpty();
        assertThat(bench.on(new Cpl.AbortReqRss(Bench.HWTID, new CplStatus(36))))
                .isEmpty();
        assertThat(bench.state()).isEqualTo(state);
        bench.on("ABORT_REQ_RSS");
        assertThat(bench.sent).containsExactly(new Cpl.AbortRpl(Bench.HWTID, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "3, CONNECT_ERROR ENOMEM, false", "20, REJECTED ECONNRESET, true", "22, CONNECT_ERROR EADDRINUSE, false",
        "23, CONNECT_ERROR EHOSTUNREACH, false", "30, UNREACHABLE ETIMEDOUT, true", "1, CONNECT_ERROR EIO, true",
        "24, CONNECT_ERROR EIO, true", "31, CONNECT_ERROR EIO, true", "35, CONNECT_ERROR EIO, true",
        "99, CONNECT_ERROR EIO, true", "200, CONNECT_ERROR EIO, true"
    })
    void aFailedOpenGivesItsErrnoAndOnlyAT3bReleasesItsTid(int status, String upcall, boolean hasTid) {
        Cpl.ActOpenRpl failure =
                new Cpl.ActOpenRpl(Bench.HWTID, new Cpl.Tuple(0, 0, 0, 0), Bench.ATID, new CplStatus(status));
        Bench t3a = Bench.of("cxgb3-t3a", "CONNECTING actively");
        Bench t3b = Bench.cxgb3("CONNECTING actively");

        assertThat(t3a.on(failure)).isEqualTo("free atid, " + upcall);
        assertThat(t3b.on(failure)).isEqualTo((hasTid ? "TID_RELEASE, " : "") + "free atid, " + upcall);
        assertThat(List.of(t3a, t3b))
                .allMatch(bench -> bench.freed && bench.state().equals("DEAD"));
    }

    @ParameterizedTest(name = "{0} and {1} bytes")
    @CsvSource({
        "40 01 0101, 257, CONNECT_ERROR EINVAL", "40 02 0000, 0, CONNECT_ERROR EPROTO",
                "40 00 0000, 0, CONNECT_ERROR EPROTO",
        "40 01 0101, 0, CONNECT_ERROR EPROTO", "40 01 0002, 3, CONNECT_ERROR EPROTO",
                "60 01 0002, 2, REJECTED ECONNREFUSED"
    })
    void aBadOrRejectingReplyAborts(String header, int dataSize, String upcall) {
        Bench bench = Bench.cxgb3("MPA_REQ_SENT");

        assertThat(bench.onData(Bench.REPLY_KEY + header + "ab".repeat(dataSize)))
                .isEqualTo("ABORT_REQ, " + upcall);
        assertThat(bench.shown.privateData().toHex()).isEqualTo(upcall.startsWith("REJECTED") ? "abab" : "");
        assertThat(bench.on("reply pair")).isEmpty();
        assertThat(bench.freed).isTrue();
    }

    @Test
    void aFrameMayComeInPiecesAndEachIsAcknowledged() {
        Bench bench = Bench.cxgb3("MPA_REQ_WAIT");

        assertThat(bench.onData(Bench.REQUEST_KEY + "40 01 00")).isEmpty();
        assertThat(bench.onData("02 ab")).isEmpty();
        assertThat(bench.onData("cd")).isEqualTo("CONNECT_REQUEST");
        assertThat(bench.onData("ffffff")).isEmpty();
        assertThat(bench.shown).isEqualTo(new Offer(Bytes.hex("abcd"), 8, 8));
        assertThat(bench.sent)
                .isEqualTo(Stream.of(19, 2, 1, 3)
                        .map(size -> new Cpl.RxDataAck(Bench.HWTID, 1 << 28 | size))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"cxgb3-t3b, 0", "standard, 256"})
    void cxgb3Reports256BytesOfPrivateDataAsNone(String profile, int shown) {
        Bench bench = Bench.of(profile, "MPA_REQ_WAIT");

        assertThat(bench.onData(Bench.REQUEST_KEY + "40 01 0100" + "ab".repeat(256)))
                .isEqualTo("CONNECT_REQUEST");
        assertThat(bench.shown.privateData().length()).isEqualTo(shown);
    }

    @Test
    void crcIsOnIfEitherAsksAndMarkersGoOnlyToWhoAsks() {
        Bench bench = Bench.cxgb3("MPA_REQ_SENT");

        bench.onData(Bench.REPLY_KEY + "80 01 0000");

        assertThat(bench.agreement.sending()).isEqualTo(new MpaMode(true, true));
        assertThat(bench.agreement.receiving()).isEqualTo(new MpaMode(true, false));
    }

    @Test
    void aRejectIsAReplyWithItsFlag() {
        Bench bench = Bench.cxgb3("MPA_REQ_RCVD");

        bench.endpoint.opening.reject(Bytes.hex("ab"));

        assertThat(bench.sent.get(0))
                .isEqualTo(new Cpl.TxData(
                        Bench.HWTID, 21, 1 << 18, 1, 1 << 16, Bytes.hex(Bench.REPLY_KEY + "60 01 0001 ab")));
    }

    @ParameterizedTest
    @CsvSource({"9, 8", "8, 9"})
    void anAcceptWithADepthAboveEightAborts(int ird, int ord) {
        Bench bench = Bench.cxgb3("MPA_REQ_RCVD");

        assertThat(bench.outputsOf(() -> bench.endpoint.opening.accept(new Offer(Bytes.EMPTY, ird, ord))))
                .isEqualTo("ABORT_REQ, return EINVAL");
        assertThat(bench.state()).isEqualTo("ABORTING");
    }

    @Test
    void aQpThatRefusesRtsFailsTheConnect() {
        Bench bench = Bench.cxgb3("MPA_REQ_SENT");
        bench.qpEntersRts = false;

        assertThat(bench.on("reply")).isEqualTo("QP to RTS, ABORT_REQ, CONNECT_ERROR EINVAL");
    }

    @Test
    void dataOutOfSequenceHitsAnAssertion() {
        Cpl.RxData stray = new Cpl.RxData(Bench.HWTID, 1, 7, 0, 0, CplStatus.NONE, Bytes.hex("00"));

        assertThat(Bench.cxgb3("MPA_REQ_WAIT").on(stray)).startsWith("crash");
    }

    @ParameterizedTest
    @CsvSource({"0, ''", "2, crash"})
    void onlyOneCreditResumesAnAccept(int credits, String outputs) {
        assertThat(Bench.cxgb3("MPA_REQ_RCVD accepting").on(new Cpl.TxDmaAck(Bench.HWTID, credits, 0, 0)))
                .isEqualTo(outputs);
    }

    @Test
    void aRunningTimerKeepsADeadEndpoint() {
        Bench bench = Bench.cxgb3("MPA_REQ_WAIT");

        bench.on("abrupt disconnect, reply pair");
        assertThat(bench.state()).isEqualTo("DEAD");
        assertThat(bench.freed).isFalse();
        bench.on("timer");
        assertThat(bench.freed).isTrue();
    }

    private static void check(String from, String event, String to, boolean timerRuns, String outputs) {
        Bench bench = Bench.cxgb3(from);

        assertThat(bench.on(event)).isEqualTo(outputs == null ? "" : outputs);
        assertThat(bench.state()).isEqualTo(to);
        assertThat(bench.timerRuns).as("the timer runs").isEqualTo(timerRuns);
    }
}
