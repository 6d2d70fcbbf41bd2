package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.output.OutputFile;
import io.qpsim.scenarios.internal.report.RunRecorder;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The report as its reader uses it. */
class ReportPageTest {
    private static final String CHOSEN = ".row[aria-selected=true] b";
    private static final String PAST_THE_END = """
            qpsim: 1
            hosts:
              client:
                steps:
                  - recv: {size: 64}
                  - connect: {to: server}
                  - repeat: {times: %d, steps: [{write: {remote: server.buf, size: 8}}, expect_send_wc]}
                  - write: {remote: server.buf+4090, data: "needle in a Write"}
                  - expect_recv_wc: {status: SUCCESS}
              server:
                steps:
                  - reg_mr: {name: buf, size: 4KiB, access: [local_write, remote_write]}
                  - accept
            """;

    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        browser = new Browser();
    }

    @AfterEach
    void thePageNeitherFailedNorTriedToLoadAnything() {
        browser.assertNothingLogged();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void aFailureOpensWithItsTextAndItsChainAndAClickLightsAnother() throws IOException {
        Invocation run = open("run", pastTheEnd(1));

        assertThat(browser.text("#text").lines())
                .containsExactlyElementsOf(run.out().lines().toList());
        List<String> chain = browser.texts(".row.lit b");
        assertThat(chain.get(0)).startsWith("post Write").contains("17 bytes");
        assertThat(chain).containsSubsequence("write", "terminate 1/1/01").doesNotContain("fin");
        assertThat(chain.get(chain.size() - 1)).contains("WR_FLUSH_ERR");

        browser.clickRow("QP_ACCESS_ERR");
        List<String> lit = browser.texts(".row.lit b");
        assertThat(lit).containsSubsequence("write", "QP RTS -> TERMINATE").doesNotContain("terminate 1/1/01");
        assertThat(browser.texts("#chain li")).hasSameSizeAs(lit);
        assertThat(browser.text("#bytes .letters")).contains("needle in a Write");

        browser.click("#earlier");
        assertThat(browser.texts(".row.lit b")).contains("syn", "mpa_reply").containsAll(lit);
    }

    @Test
    void aPacketShowsItsFieldsBesideItsBytes() throws IOException {
        open("run", pastTheEnd(1));

        browser.clickRow("terminate 1/1/01");

        assertThat(
                        browser.script(
                                "const [a, b] = ['fields', 'bytes'].map(id => document.getElementById(id).getBoundingClientRect()); return a.right <= b.left"))
                .isEqualTo(true);
        assertThat(browser.texts("#fields summary"))
                .containsExactly("Ethernet", "IP", "TCP", "MPA", "DDP and RDMAP", "CRC");
        assertThat(browser.texts("#fields dt, #fields dd"))
                .containsSequence("qn", "2")
                .containsSequence("cause", "1/1/01");
        // RFC 5040 4.8: an untagged last segment with opcode 7 on queue 2, then layer 1, type 1 and code 1.
        assertThat(browser.text("#bytes [data-part='4']"))
                .startsWith("41 47 00 00 00 00 00 00 00 02 00 00 00 01 00 00 00 00 11 01 ");
    }

    @Test
    void eachKindOfRowCanBeSwitched() {
        open("run", Fixtures.example("lost-and-late"), "--transport", "iwarp");

        for (String layer : List.of("calls", "cpl", "packets", "drops", "states", "completions")) {
            boolean shown = !layer.equals("cpl");
            assertThat(browser.texts(".row." + layer).isEmpty()).as(layer).isEqualTo(!shown);
            browser.click("#layer-" + layer);
            assertThat(browser.texts(".row." + layer).isEmpty()).as(layer).isEqualTo(shown);
        }
        browser.press("3");
        assertThat(browser.texts(".arrow.lost")).isNotEmpty();
    }

    @Test
    void theKeyboardAloneWillDo() throws IOException {
        open("run", pastTheEnd(1), "--transport", "iwarp,roce");

        browser.press(Keys.ESCAPE, "e");
        assertThat(browser.text(CHOSEN)).contains("not inside the region");
        browser.press(Keys.ARROW_LEFT);
        assertThat(browser.text(CHOSEN)).isEqualTo("write");
        browser.press(Keys.ARROW_RIGHT, "j");
        assertThat(browser.text(CHOSEN)).startsWith("connection failed");

        browser.press("/", "NEEDLE", Keys.ENTER);
        assertThat(browser.text("#hits")).isEqualTo("1 found");
        assertThat(browser.text(CHOSEN)).isEqualTo("write");

        browser.press(Keys.ESCAPE, "]");
        assertThat(browser.text(".card[aria-current=true] .top b")).isEqualTo("roce");
        browser.press("n");
        assertThat(browser.texts("#fields summary")).contains("BTH", "RETH");

        String paper = "return getComputedStyle(document.body).backgroundColor";
        Object before = browser.script(paper);
        browser.press("t");
        assertThat(browser.script(paper)).isNotEqualTo(before);
        browser.press("?");
        assertThat(browser.text("dialog")).contains("next and previous error");
    }

    @Test
    void transportsAndProfilesStandSideBySide() throws IOException {
        open("run", pastTheEnd(1), "--transport", "iwarp,roce");
        assertThat(browser.texts(".card"))
                .satisfiesExactly(
                        iwarp -> assertThat(iwarp)
                                .contains("sent terminate 1/1/01")
                                .doesNotContain("REM_ACCESS_ERR"),
                        roce -> assertThat(roce).contains("sent nak 0x62", "REM_ACCESS_ERR"));
        browser.click(".card:last-child");
        assertThat(browser.texts(".row.lit b")).contains("nak 0x62 (remote access)");
        assertThat(browser.texts(".row.states b")).contains("endpoint IDLE -> REQ_SENT");

        open("run", Fixtures.example("three-adapters"));
        assertThat(browser.texts(".card .host"))
                .anySatisfy(host -> assertThat(host).contains("standard", "sent terminate 1/1/00"))
                .anySatisfy(host -> assertThat(host).contains("nes", "sent terminate 0/1/00"));
    }

    @Test
    void aNarrowWindowNeedsNoScrollingSideways() throws IOException {
        browser.resize(500, 900);
        try {
            open("run", pastTheEnd(1), Fixtures.example("hello"), "--transport", "iwarp,roce");
            assertThat(browser.script("return innerWidth <= 500 && document.documentElement.scrollWidth <= innerWidth"))
                    .isEqualTo(true);
        } finally {
            browser.resize(1440, 1000);
        }
    }

    @Test
    void markupAndControlCharactersStayText() throws IOException {
        String markup = "</script><img src=x onerror=alert(1)>'&amp;<!-- data -->";
        Path file = Files.writeString(folder.resolve("<b>&.yaml"), """
                qpsim: 1
                name: "%1$s\\"\\e[2J\\u202e"
                hosts:
                  server:
                    steps: [{recv: {size: 128}}, accept, {expect_recv_wc: {data: other}}]
                  client:
                    steps: [{connect: {to: server}}, {send: {data: "%1$s\\0"}}]
                """.formatted(markup));

        open("run", file, Fixtures.example("hello"));
        browser.clickRow("send size");

        assertThat(browser.text("h1")).isEqualTo(markup + "\"\u241b[2J\ufffd");
        assertThat(browser.text("#text")).contains(markup);
        assertThat(browser.text("#bytes .letters")).contains(markup + ".");
        assertThat(browser.texts("#file-list li > span")).contains("<b>&.yaml");
        assertThat(browser.script("return document.images.length")).isEqualTo(0L);
    }

    @Test
    void aLongRunShowsItsFailureAndSaysWhatIsLeftOut() throws IOException {
        open("run", pastTheEnd(2000), "--transport", "roce");

        assertThat(browser.text("#left-out")).matches("Left out: 4,\\d+ of 8,\\d+ rows.*");
        assertThat(browser.texts(".gap")).singleElement().asString().endsWith("rows left out");
        assertThat(browser.texts(".row.lit b")).containsSubsequence("write", "nak 0x62 (remote access)");
    }

    @Test
    void aFolderListsFailuresFirstAndTheyKeepTheirLaddersWhenRoomRunsOut() throws IOException {
        HtmlReport report = new HtmlReport("run", 8000);
        for (Path file : List.of(Fixtures.example("bad-write"), Fixtures.example("three-adapters"), pastTheEnd(1))) {
            Scenario scenario = read(file);
            RunRecorder recorder = new RunRecorder(scenario);
            Result result = Runner.run(scenario, 1, false, simulation -> simulation.observe(recorder));
            report.addRun(result, recorder.finish(), List.of());
        }
        OutputFile.write(folder.resolve("folder.html"), report::writeTo);
        browser.open(folder.resolve("folder.html"));

        assertThat(browser.texts("#file-list li > span"))
                .containsExactly("past-the-end.yaml", "bad-write.yaml", "three-adapters.yaml");
        assertThat(browser.texts(".row.lit")).isNotEmpty();
        browser.click("#filter");
        browser.press("three");
        assertThat(browser.texts("#file-list li")).hasSize(1);
        browser.click("#file-list li:not([hidden])");
        assertThat(browser.text("#left-out")).contains("no room");
        assertThat(browser.texts(".row")).isEmpty();
    }

    @Test
    void anExplorationShowsItsReproducersReplayed() throws IOException {
        Path file = pastTheEnd(1);
        Path saved = folder.resolve("saved");
        Invocation explored = Invocation.of("explore", file, "--runs", 3, "--jobs", 1, "--out", saved);
        HtmlReport report = new HtmlReport("explore");
        try (Stream<Path> reproducers = Files.list(saved)) {
            report.addExploration(read(file), 3, explored.out(), reproducers.toList());
        }
        report.addExploration(read(Fixtures.example("hello")), 3, "nothing found", List.of());
        OutputFile.write(folder.resolve("explore.html"), report::writeTo);
        browser.open(folder.resolve("explore.html"));

        assertThat(browser.text("#text")).contains("3 runs");
        assertThat(browser.texts(".row.lit b")).contains("terminate 1/1/01");
        browser.press("]");
        assertThat(browser.text("#text")).isEqualTo("nothing found");
    }

    @Test
    void aCaptureLeadsFromATerminateOrANakToThePacketThatProvokedIt() throws IOException {
        for (String transport : List.of("iwarp", "ib")) {
            Path capture = folder.resolve(transport + ".pcapng");
            Invocation.of("run", pastTheEnd(3), "--transport", transport, "--pcap", capture);
            Invocation inspected = open("inspect", capture);

            assertThat(browser.text(CHOSEN)).matches("(nak|terminate) .*");
            browser.clickRow("provoked by");

            assertThat(browser.text("#text").lines())
                    .containsExactlyElementsOf(inspected.out().lines().toList());
            assertThat(browser.texts(".row.lit .mark"))
                    .satisfiesExactly(
                            write -> assertThat(write).startsWith("write size=17"),
                            answer -> assertThat(answer).startsWith(transport.equals("ib") ? "nak" : "terminate"),
                            note -> assertThat(note).startsWith("note: "));
        }
    }

    @Test
    void aPacketScriptHasALaneForEachLid() {
        open("inspect", Fixtures.ROOT.resolve("scenarios/examples/xrc.pkt"));

        browser.press("j");

        assertThat(browser.texts("#lanes b")).containsExactly("LID 1", "LID 2");
        assertThat(browser.texts("#fields summary")).startsWith("LRH", "BTH");
    }

    private Invocation open(Object... args) {
        Path page = folder.resolve("report.html");
        Invocation invocation = Invocation.of(
                Stream.concat(Stream.of(args), Stream.of("--report", page)).toArray());
        assertThat(invocation.err()).isEmpty();
        browser.open(page);
        return invocation;
    }

    private Path pastTheEnd(int goodWrites) throws IOException {
        return Files.writeString(folder.resolve("past-the-end.yaml"), PAST_THE_END.formatted(goodWrites));
    }

    private static Scenario read(Path file) {
        return new ScenarioReader(Settings.defaults()).read(file).get(0);
    }
}
