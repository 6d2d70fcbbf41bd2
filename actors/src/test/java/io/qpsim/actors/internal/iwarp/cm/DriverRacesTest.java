package io.qpsim.actors.internal.iwarp.cm;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sequences that once broke the cxgb3 driver (F), and those that still do (L). */
class DriverRacesTest {
    @Test
    @Tag("F1")
    void aLateCloseReplyInDeadIsIgnored() {
        Bench bench = Bench.cxgb3("CLOSING");
        bench.on("abort pair");

        assertThat(bench.on("CLOSE_CON_RPL")).isEmpty();
        assertThat(bench.state()).isEqualTo("DEAD");
    }

    @Test
    @Tag("F2")
    void aGracefulDisconnectAfterAnAbortIsIgnored() {
        Bench bench = Bench.cxgb3("FPDU_MODE");
        bench.on("bad close");

        assertThat(bench.on("disconnect")).isEmpty();
        assertThat(bench.state()).isEqualTo("ABORTING");
    }

    @Test
    @Tag("F3")
    void aTimerThatOutlivesAnAbruptDisconnectAbortsNothing() {
        Bench bench = Bench.cxgb3("MPA_REQ_WAIT");
        bench.on("abrupt disconnect");

        assertThat(bench.timerRuns).isTrue();
        assertThat(bench.on("timer")).isEmpty();
        assertThat(bench.state()).isEqualTo("ABORTING");
    }

    @ParameterizedTest
    @Tag("F4")
    @ValueSource(strings = {"disconnect, Terminate", "Terminate, disconnect"})
    void twoGracefulDisconnectsAskForOneFin(String events) {
        Bench bench = Bench.cxgb3("FPDU_MODE");

        bench.on(events);

        assertThat(bench.sent).containsExactly(new Cpl.CloseConReq(Bench.HWTID));
        assertThat(bench.state()).isEqualTo("CLOSING");
    }

    @Test
    @Tag("F5")
    void closeMessagesCannotAdvanceAnEndpointWhoseTimerHasFired() {
        Bench bench = Bench.cxgb3("CLOSING");
        bench.on("timer");

        assertThat(bench.on("PEER_CLOSE, CLOSE_CON_RPL")).isEmpty();
        assertThat(bench.state()).isEqualTo("ABORTING");
        assertThat(bench.on("reply pair")).isEqualTo("DISCONNECTED");
    }

    @ParameterizedTest
    @Tag("F6")
    @ValueSource(strings = {"abort pair", "abrupt disconnect", "PEER_CLOSE, CLOSE_CON_RPL"})
    void aTerminateThatComesAfterTheQpHasGoneIsIgnored(String loss) {
        Bench bench = Bench.cxgb3("FPDU_MODE");
        bench.on(loss);
        String before = bench.state();

        assertThat(bench.on("RDMA_TERMINATE")).isEmpty();
        assertThat(bench.state()).isEqualTo(before);
    }

    @ParameterizedTest
    @Tag("F7")
    @CsvSource(delimiter = '|', textBlock = """
            ABORT_REQ_RSS, disconnect, ABORT_REQ_RSS                    | DISCONNECTED ECONNRESET, ABORT_RPL
            ABORT_REQ_RSS, abrupt disconnect, ABORT_REQ_RSS, reply pair | ABORT_RPL, DISCONNECTED
            abort pair, abrupt disconnect                               | DISCONNECTED ECONNRESET, ABORT_RPL
            """)
    void aPeerAbortActsOnTheStateThatADisconnectLeft(String events, String ending) {
        Bench bench = Bench.cxgb3("FPDU_MODE");

        assertThat(bench.on(events)).endsWith(ending).containsOnlyOnce("DISCONNECTED");
        assertThat(bench.timerRuns).isFalse();
        assertThat(bench.freed).isTrue();
    }

    @Test
    @Tag("F8")
    void acceptingAnAbortedRequestFailsAndFreesItsEndpoint() {
        Bench bench = Bench.cxgb3("MPA_REQ_RCVD");
        bench.on("abort pair");

        assertThat(bench.freed).isFalse();
        assertThat(bench.on("accept")).isEqualTo("return ECONNRESET");
        assertThat(bench.freed).isTrue();
    }

    @ParameterizedTest
    @Tag("L1")
    @ValueSource(strings = {"accept", "reject"})
    void answeringAfterThePeerHasClosedCrashesOnlyCxgb3(String answer) {
        assertThat(Bench.cxgb3("MPA_REQ_RCVD").on("PEER_CLOSE, " + answer)).contains("crash");
        assertThat(standard("MPA_REQ_RCVD").on("PEER_CLOSE, " + answer)).isEqualTo("CLOSE_CON_REQ, return ECONNRESET");
    }

    @ParameterizedTest
    @Tag("L2")
    @CsvSource({
        "cxgb3-t3b, MPA_REQ_WAIT, false",
        "cxgb3-t3b, MPA_REQ_SENT, false",
        "standard, MPA_REQ_WAIT, true",
        "standard, MPA_REQ_SENT, true"
    })
    void partOfAFrameStopsTheTimerOnlyOnCxgb3(String profile, String state, boolean timerRuns) {
        Bench bench = Bench.of(profile, state);

        bench.on("one byte");

        assertThat(bench.timerRuns).isEqualTo(timerRuns);
    }

    @Test
    @Tag("L5")
    void anUnansweredRequestTimesOutExceptOnCxgb3() {
        Bench mended = standard("MPA_REQ_RCVD");

        assertThat(Bench.cxgb3("MPA_REQ_RCVD").timerRuns).isFalse();
        assertThat(mended.timerRuns).isTrue();
        assertThat(mended.on("timer")).isEqualTo("ABORT_REQ");
    }

    @Test
    @Tag("L6")
    void anArpFailureAnswersTheConnectExceptOnCxgb3() {
        assertThat(Bench.cxgb3("CONNECTING actively").on("ARP failure")).isEmpty();
        assertThat(standard("CONNECTING actively").on("ARP failure"))
                .isEqualTo("free atid, CONNECT_ERROR EHOSTUNREACH");
    }

    @ParameterizedTest
    @Tag("L7")
    @CsvSource({"cxgb3-t3b, true", "standard, false"})
    void anAbortInConnectingLeaksTheListenerOnlyOnCxgb3(String profile, boolean leaks) {
        Bench bench = Bench.of(profile, "CONNECTING");

        bench.on("abort pair");

        assertThat(bench.freed).isTrue();
        assertThat(bench.leakedListener).isEqualTo(leaks);
    }

    private static Bench standard(String fixture) {
        return Bench.of("standard", fixture);
    }
}
