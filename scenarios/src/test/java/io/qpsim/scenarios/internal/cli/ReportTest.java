package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --report}, {@code --trace} and progress, as far as they need no browser. */
class ReportTest {
    private static final Path BAD_WRITE = Fixtures.example("bad-write");

    @TempDir
    Path folder;

    @Test
    void theSameRunGivesTheSameFileAndTheSameOutput() {
        Invocation first = Invocation.of("run", BAD_WRITE, "--report", folder.resolve("first.html"));
        Invocation.of("run", BAD_WRITE, "--report", folder.resolve("again.html"));
        Invocation.of("run", BAD_WRITE, "--report", folder.resolve("other.html"), "--seed", 2);

        assertThat(first).isEqualTo(Invocation.of("run", BAD_WRITE));
        assertThat(folder.resolve("first.html")).hasSameBinaryContentAs(folder.resolve("again.html"));
        assertThat(folder.resolve("first.html")).content().doesNotContain("src=", "href=", "url(", "http:", "https:");
        assertThat(folder.resolve("other.html"))
                .content()
                .isNotEqualTo(contentOf(folder.resolve("first.html").toFile()));
    }

    @Test
    void anExplorationWithAFindIsShownAsFailedThoughItsReplayPasses() throws IOException {
        Path passing = Fixtures.example("hello");
        HtmlReport report = new HtmlReport("explore");
        report.addExploration(
                new ScenarioReader(Settings.defaults()).read(passing).get(0), 3, "FAIL", List.of(passing));
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        report.writeTo(page);

        String block = StringUtils.substringBetween(page.toString(UTF_8), "application/gzip\">", "<");
        JsonNode index = new ObjectMapper()
                .readTree(new GZIPInputStream(
                        new ByteArrayInputStream(Base64.getDecoder().decode(block))));
        assertThat(index.findValuesAsText("passed")).containsExactly("false");
    }

    @Test
    void aPathThatCannotTakeTheReportIsRefusedBeforeAnythingIsDone() throws IOException {
        Path script = Files.copy(Fixtures.ROOT.resolve("scenarios/examples/xrc.pkt"), folder.resolve("xrc.pkt"));

        Invocation run = Invocation.of("run", BAD_WRITE, "--report", folder.resolve("absent/report.html"));
        Invocation inspect = Invocation.of("inspect", script, "--report", script);

        assertThat(run.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(run.err()).contains("does not exist");
        assertThat(inspect.status()).isEqualTo(Main.BAD_INPUT);
        assertThat(inspect.err()).contains("also an input");
        assertThat(run.out() + inspect.out()).isEmpty();
    }

    @Test
    void theTraceDrawsEachPacketFromItsSenderToItsReceiver() {
        String trace = Invocation.of("run", BAD_WRITE, "--trace").out();

        assertThat(trace.lines().findFirst().orElseThrow()).endsWith("server    client");
        assertThat(trace)
                .containsPattern("\\|<-+o  #\\d+ <#\\d+ qp: write size=16 ")
                .containsPattern("X +\\|  #\\d+ <#\\d+ qp: fault: ")
                .containsPattern("X-+>\\|  #\\d+ <#\\d+ qp: terminate 1/1/01")
                .endsWith(Invocation.of("run", BAD_WRITE).out());
    }

    @Test
    void withJsonTheTraceGoesToStandardError() {
        Invocation traced = Invocation.of("run", BAD_WRITE, "--trace", "--json");

        assertThat(traced.out())
                .isEqualTo(Invocation.of("run", BAD_WRITE, "--json").out());
        assertThat(traced.err()).contains("terminate 1/1/01");
    }

    @Test
    void theCommandThatReplaysAFailureHasItsProfile() {
        assertThat(Invocation.of("run", BAD_WRITE, "--profile", "cxgb3-t3b").out())
                .contains("--seed 1 --profile cxgb3-t3b");
    }

    @Test
    void progressShowsOnlyInALongRunAndIsErased() {
        StringWriter err = new StringWriter();
        RunProgress progress = new RunProgress(new PrintWriter(err), 2);
        Event event =
                new Event(new EventId(1), EventId.NONE, 1_500_123, Origin.of("host"), new HostEvent.Called("listen"));

        progress.beginRun();
        progress.accept(event);
        progress.endRun();
        assertThat(err.toString()).isEmpty();

        progress.beginRun();
        for (int i = 0; i < 100_000; i++) {
            progress.accept(event);
        }
        progress.endRun();
        String line = "1 of 2 runs done; 0 packets in 1.5ms of virtual time";
        assertThat(err.toString()).isEqualTo("\r" + line + "\r" + " ".repeat(line.length()) + "\r");
    }
}
