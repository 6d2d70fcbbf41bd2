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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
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

    /** The text of each label that is cut short, or that sticks out of the ladder. */
    private static final String CUT_LABELS = """
            const view = document.getElementById('ladder').getBoundingClientRect();
            const sticksOut = ({left, right}) => left < view.left || right > view.right;
            return [...document.querySelectorAll('.mark, #lanes > div, .card .host > span, #text, h1')]
              .filter(e => e.checkVisibility())
              .filter(e => e.scrollWidth > e.clientWidth + 1 || (e.closest('#ladder') && sticksOut(e.getBoundingClientRect())))
              .map(e => e.textContent)""";

    /** The texts whose contrast with what is behind them is under WCAG's 4.5. */
    private static final String DIM_TEXTS = """
            const pen = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
            const luminance = colours => {
              for (pen.fillStyle of colours) pen.fillRect(0, 0, 1, 1);
              const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data]
                .map(v => v / 255).map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
              return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
            };
            const behind = e => e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : [];
            return [...document.querySelectorAll('body :not(:disabled)')]
              .filter(e => e.checkVisibility() && [...e.childNodes].some(node => node.data?.trim()))
              .filter(e => {
                const [paper, ink] = [behind(e), [...behind(e), getComputedStyle(e).color]].map(luminance);
                return Math.max(paper / ink, ink / paper) < 4.5;
              })
              .map(e => e.className + ': ' + e.textContent)""";

    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        browser = new Browser();
    }

    @BeforeEach
    void onALaptop() {
        browser.resize(1280, 720);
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
        assertThat(browser.texts(".field > span")).containsSequence("qn", "2").containsSequence("cause", "1/1/01");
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
        assertThat(browser.text("#hits")).isEqualTo("1 of 1");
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
    void aFieldLightsItsOwnBytesAndStaysLit() throws IOException {
        open("run", pastTheEnd(1), "--transport", "iwarp,roce");
        browser.clickRow("write size=17");

        browser.clickField("stag");
        browser.click("h1");
        assertThat(pinnedBytes()).hasSize(8);
        assertThat(browser.text(".field[aria-pressed=true]")).isEqualTo("stag0x" + pinnedBytes());

        browser.clickField("opcode");
        browser.press(Keys.TAB, Keys.ENTER);
        assertThat(browser.text(".field[aria-pressed=true]")).doesNotStartWith("opcode");
        assertThat(pinnedBytes()).isNotEmpty();
        browser.press(Keys.SPACE);
        assertThat(pinnedBytes()).isEmpty();

        browser.press("]");
        browser.clickField("dma_length");
        assertThat(pinnedBytes()).isEqualTo("00000011");
        browser.clickRow("write size=8");
        assertThat(pinnedBytes()).isEqualTo("00000008");
    }

    @Test
    void theBytesAndTheReplayCommandCanBeCopied() throws IOException {
        Path file = pastTheEnd(1);
        open("run", file);
        String paste = Keys.chord(Keys.CONTROL, "v");
        browser.clickRow("terminate 1/1/01");

        browser.click("#copy-bytes");
        assertThat(browser.type("#search", paste))
                .isEqualTo(browser.text(".byte").strip());
        assertThat(browser.texts(".row.match b")).containsExactly("terminate 1/1/01");

        browser.click("#copy-replay");
        assertThat(browser.type("#search", paste)).isEqualTo("qpsim run " + file + " --transport iwarp --seed 1");
    }

    @Test
    void searchTakesHexTimesWholeValuesAndSeveralTerms() throws IOException {
        open("run", pastTheEnd(12), "--transport", "roce");
        browser.clickRow("write size=17");
        String time = browser.text(".row[aria-selected=true] .when");

        for (String wanted : List.of(
                "6e 65 65 64", "6E:65:65:64", "0x6e656564", "\"in a write\"", "psn=0xc rkey", time + " rkey=")) {
            browser.type("#search", wanted);
            assertThat(browser.texts(".row.match .mark"))
                    .as(wanted)
                    .singleElement()
                    .asString()
                    .startsWith("write size=17");
        }
        browser.type("#search", "6e 65 65 64");
        assertThat(browser.text(".byte.found")).isEqualTo("6e 65 65 64 ");
        browser.type("#search", time.replace(".", "").replace("us", " ns"));
        assertThat(browser.texts(".row.match .when")).isNotEmpty().containsOnly(time);

        browser.type("#search", "psn=1 size=8");
        assertThat(browser.texts("mark")).containsExactly("size=8", "psn=1");
        browser.type("#search", "( [ \\ *");
        assertThat(browser.text("#hits")).isEqualTo("0 found");
    }

    @Test
    void theMatchesAreCountedAndSteppedThrough() throws IOException {
        open("run", pastTheEnd(4), "--transport", "roce");

        browser.type("#search", "size=8");
        assertThat(browser.text("#hits")).isEqualTo("4 found");
        browser.click("#next-match");
        browser.click("#next-match");
        assertThat(browser.text("#hits")).isEqualTo("2 of 4");
        assertThat(browser.text(".field.found")).isEqualTo("size8");
        browser.click("#previous-match");
        browser.click("#previous-match");
        assertThat(browser.text("#hits")).isEqualTo("4 of 4");
    }

    @Test
    void theListFiltersByWordsOfTheNameTheTransportAndTheOutcome() throws IOException {
        open("run", pastTheEnd(1), Fixtures.example("keys-in-messages"), "--transport", "iwarp,roce");

        browser.type("#filter", "roce failed");
        assertThat(browser.texts("#file-list li > *")).containsExactly("past-the-end.yaml", "✗ roce");
        browser.type("#filter", "rping address iWARP");
        assertThat(browser.texts("#file-list li > *")).containsExactly("keys-in-messages.yaml", "✓ iwarp");
        browser.press(Keys.ESCAPE, "]");
        assertThat(browser.text("#text")).startsWith("PASS").contains("iwarp, seed 1");
    }

    @Test
    void aLinkAndBackReturnToWhatWasChosen() throws IOException {
        open("run", pastTheEnd(1), "--transport", "iwarp,roce");
        String first = browser.text(CHOSEN);
        browser.click(".card:last-child");
        browser.click("#theme");
        browser.click("#layer-acks");
        browser.type("#search", "needle write");
        browser.clickRow("write size=17");
        String view =
                "return [document.documentElement.dataset.theme, document.getElementById('search').value, document.body.innerText]";
        Object before = browser.script(view);

        browser.followOwnLink();
        assertThat(browser.script(view)).isEqualTo(before);
        assertThat(browser.text("#hits")).isEqualTo("1 of 1");

        browser.clickRow("nak 0x62");
        browser.click(".card:first-child");
        assertThat(browser.text(CHOSEN)).isEqualTo(first);
        browser.back();
        assertThat(browser.text(CHOSEN)).startsWith("nak 0x62");
        browser.back();
        assertThat(browser.script(view)).isEqualTo(before);
    }

    @Test
    void aFailedCallAndADeregistrationHaveRows() {
        open("run", Fixtures.ROOT.resolve("scenarios/mistakes/never-signaled.yaml"));
        assertThat(browser.text(".calls.error" + CHOSEN)).contains("wr_id 17 failed with ENOMEM");

        for (String name : List.of("stale-key", "buffer-deregistered")) {
            open("run", Fixtures.ROOT.resolve("scenarios/mistakes/" + name + ".yaml"));
            assertThat(browser.text(".row.calls")).contains("dereg_mr of buf");
        }
    }

    @Test
    void theResetsOfTearDownAreNoTrouble() {
        open("run", Fixtures.example("keys-in-messages"), "--transport", "iwarp");

        assertThat(browser.texts(".row b")).containsSubsequence("call tear-down", "rst");
        assertThat(browser.texts(".row.error, .row.warning, .card .seen")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1280, 900, 390})
    void nothingIsCutOff(int width) throws IOException {
        browser.resize(width, 720);
        open("run", pastTheEnd(1), Fixtures.example("hello"), "--transport", "iwarp,roce,ib");

        assertThat(browser.script(CUT_LABELS)).isEqualTo(List.of());
        assertThat(
                        browser.script(
                                "const ladder = document.getElementById('ladder'); return ladder.scrollWidth - ladder.clientWidth"))
                .isEqualTo(0L);
        assertThat(browser.script("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }

    @Test
    void everyTextHasContrastInBothThemes() throws IOException {
        open("run", pastTheEnd(1), Fixtures.example("hello"), "--transport", "iwarp,roce");
        browser.press("2", "4", "0");
        browser.type("#search", "size=17");
        browser.clickField("stag");

        assertThat(browser.script(DIM_TEXTS)).isEqualTo(List.of());
        browser.click("#theme");
        assertThat(browser.script(DIM_TEXTS)).isEqualTo(List.of());
    }

    @Test
    void aClickOnAPlotChoosesTheRowOfThatTimeAndASweepAddsPlots() {
        Path storm = Fixtures.ROOT.resolve("scenarios/network/storm.yaml");
        open("run", storm);
        int ofOneRun = browser.texts("#measured svg").size();
        assertThat(browser.texts(CHOSEN)).isEmpty();

        browser.click("#measured .time");
        assertThat(
                        browser.script(
                                "const {from, to} = document.querySelector('.time').dataset; return nanosOf(chosen) >= (+from + +to) * 0.49"))
                .isEqualTo(true);
        assertThat(browser.texts("#measured .now")).hasSameSizeAs(browser.texts("#measured .time"));

        open("run", storm, "--sweep", "network.pfc.watchdog=1ms,2ms");
        assertThat(browser.texts("#measured svg")).hasSizeGreaterThan(ofOneRun);
        for (int width : List.of(1280, 900, 390)) {
            browser.resize(width, 720);
            assertThat((Long) browser.script("return document.getElementById('ladder').clientHeight"))
                    .isGreaterThan(280);
            assertThat((Long) browser.script("return document.querySelector('#plots svg').clientWidth"))
                    .isBetween(300L, (long) width);
        }
    }

    @Test
    void amongManyHostsTheChosenRowComesIntoView() throws IOException {
        StringBuilder hosts = new StringBuilder("qpsim: 1\ntransport: roce\nhosts:\n");
        for (int i = 0; i < 32; i++) {
            hosts.append(
                    "  s%1$d: {steps: [recv, accept]}\n  c%1$d: {steps: [{connect: s%1$d}, {send: {data: pair %1$d.}}]}\n"
                            .formatted(i));
        }
        open("run", Files.writeString(folder.resolve("many.yaml"), hosts));

        browser.press("/", "\"pair 31.\"", Keys.ENTER);

        assertThat(browser.texts("#lanes b")).hasSize(64);
        assertThat(browser.text(CHOSEN)).isEqualTo("send");
        assertThat(browser.script(CUT_LABELS.replace(".mark, #lanes > div", "[aria-selected=true] .mark")))
                .isEqualTo(List.of());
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
        assertThat(browser.script("""
                const [view, row] = ['#ladder', '.row.lit'].map(each => document.querySelector(each).getBoundingClientRect());
                return row.top > view.top && row.bottom < view.bottom""")).isEqualTo(true);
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
            assertThat(browser.text(".heading h3")).startsWith("The packet behind it: write");
        }
    }

    @Test
    void theHeaderOfACaptureCountsEveryArrow() throws IOException {
        Path capture = folder.resolve("iwarp.pcapng");
        Invocation.of("run", pastTheEnd(3), "--pcap", capture);
        open("inspect", capture);

        assertThat(browser.text("#tally"))
                .startsWith("2 start-up frames, " + (browser.texts(".arrow").size() - 2) + " packets, ");
    }

    @Test
    void aPacketScriptHasALaneForEachLid() {
        open("inspect", Fixtures.ROOT.resolve("scenarios/examples/xrc.pkt"));

        browser.press("j");

        assertThat(browser.texts("#lanes b")).containsExactly("LID 1", "LID 2");
        assertThat(browser.texts("#fields summary")).startsWith("LRH", "BTH");
    }

    private static String pinnedBytes() {
        return browser.text(".byte.pinned").replace(" ", "");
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
