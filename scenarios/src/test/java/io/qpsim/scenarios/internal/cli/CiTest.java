package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.qpsim.scenarios.Fixtures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

/** What a CI server asks of {@code run} and {@code explore}. */
class CiTest {
    private static final Path RACE = Fixtures.ROOT.resolve("scenarios/races/lost-wake-up.yaml");
    private static final String GOOD =
            "{qpsim: 1, name: a <b> & c, transport: roce, hosts: {a: {steps: [accept]}, b: {steps: [connect: a]}}}";
    private static final String BAD = "{qpsim: 1, hosts: {a: {steps: [\"<acc\\x01ept>\"]}}}";

    @TempDir
    Path folder;

    @Test
    void exploringWritesATestForEachFileAndTransport() throws Exception {
        Invocation run = explore(RACE, write("good.yaml", GOOD), "--runs", 20, "--transport", "roce", "--junit", xml());

        assertThat(run.status()).isEqualTo(1);
        assertThat(counts()).containsExactly("2", "1", "0");
        assertThat(element("failure", 0).getTextContent()).contains("like seed 16", "replay it with");
        assertThat(element("testcase", 1).getAttribute("name")).isEqualTo("a <b> & c [roce]");
    }

    @Test
    void exploringStartsFromTheSeedThatIsGiven() throws IOException {
        JsonNode before =
                explore(RACE, "--transport", "roce", "--runs", 15, "--json").json();
        JsonNode after = explore(RACE, "--transport", "roce", "--runs", 1, "--seed", 16, "--json")
                .json();

        assertThat(before.get("failures")).isEmpty();
        assertThat(after.get("first_seed").asLong()).isEqualTo(16);
        assertThat(after.at("/failures/0/seed").asLong()).isEqualTo(16);
        assertThat(explore(RACE, "--seed", "soon").err()).startsWith("--seed: ");
    }

    @Test
    void aReproducerOfASeedWithItsTopBitSetReplays() throws IOException {
        Path stuck = write("stuck.yaml", "{qpsim: 1, hosts: {a: {steps: [accept]}}}");

        JsonNode found = explore(stuck, "--runs", 3, "--seed", "0xffffffffffffffff", "--json")
                .json();

        assertThat(found.get("runs").asLong()).isEqualTo(3);
        assertThat(Invocation.of("run", found.at("/failures/0/reproducer").asText())
                        .status())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"run, --seed=7, 7", "run, --seed=7 --concurrent, 7", "explore, --seed=7 --runs=3 --jobs=2, 7 8 9"})
    void eachLineOfAJsonLogNamesItsRun(String command, String flags, String seeds) throws IOException {
        Path file = write("good.yaml", GOOD);
        List<JsonNode> labels = new ArrayList<>();

        for (String line : logOf(command, file, flags + " --log-format=json")) {
            labels.add(new ObjectMapper().readTree(line).get("mdc"));
        }

        assertThat(labels).allSatisfy(mdc -> {
            assertThat(mdc.get("file").asText()).isEqualTo(file.toString());
            assertThat(mdc.get("transport").asText()).isEqualTo("roce");
        });
        assertThat(labels.stream().map(mdc -> mdc.get("seed").asText()).distinct())
                .containsExactlyInAnyOrder(seeds.split(" ", -1));
    }

    @Test
    void aLineOfTextNamesItsRunWhenRunsOverlap() throws IOException {
        Path file = write("good.yaml", GOOD);

        assertThat(logOf("explore", file, "--runs=1 --seed=4"))
                .isNotEmpty()
                .allMatch(line -> line.startsWith(file + " roce seed 4: "));
    }

    @ParameterizedTest
    @CsvSource({"run, --seed=1", "explore, --runs=2"})
    void aBadFileInAFolderIsAnErrorAndTheRestRun(String command, String flag) throws Exception {
        Path bad = write("suite/a.yaml", BAD);
        write("suite/b.yaml", GOOD);

        Invocation run = Invocation.of(command, folder.resolve("suite"), flag, "--junit", xml());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith(bad + ":1:");
        assertThat(run.out()).contains("PASS", "1 file has an error");
        assertThat(counts()).containsExactly("2", "0", "1");
        assertThat(element("error", 0).getAttribute("message"))
                .startsWith(bad + ":1:")
                .contains("<acc");
        assertThat(Invocation.of(command, folder.resolve("suite"), flag, "--json")
                        .json()
                        .get("outcome")
                        .asText())
                .isEqualTo("error");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "explore"})
    void aFolderOfBadFilesGivesErrorsAndSparesAnEarlierReport(String command) throws Exception {
        write("suite/a.yaml", BAD);
        Path page = write("page.html", "<!DOCTYPE html> earlier");

        Invocation run = Invocation.of(command, folder.resolve("suite"), "--junit", xml(), "--report", page);

        assertThat(run.status()).isEqualTo(2);
        assertThat(counts()).containsExactly("1", "0", "1");
        assertThat(page).content().endsWith("earlier");
    }

    @Test
    void aBadFileIsNotReplacedByAnOutput() throws IOException {
        Path bad = write("suite/a.yaml", BAD);
        write("suite/b.yaml", GOOD);

        assertThat(explore(folder.resolve("suite"), "--junit", bad).status()).isEqualTo(2);
        assertThat(bad).hasContent(BAD);
    }

    @Test
    void aTraceKeepsToTheChosenLayers() {
        Invocation run = Invocation.of("run", Fixtures.example("hello"), "--transport", "iwarp", "--layers", "CPL");

        assertThat(run.out().lines().filter(line -> line.contains("  #")))
                .allMatch(line -> line.contains("driver -> adapter ") || line.contains("adapter -> driver "))
                .anyMatch(line -> line.contains("driver -> adapter ACT_OPEN_REQ"))
                .anyMatch(line -> line.contains("adapter -> driver PASS_ACCEPT_REQ"));
        assertThat(Invocation.of("run", Fixtures.example("hello"), "--layers", "wires")
                        .err())
                .contains("--layers", "PACKETS");
    }

    /** The log goes to the process's standard error. */
    private static List<String> logOf(String command, Path file, String flags) {
        PrintStream original = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            Invocation run = Invocation.of(
                    Stream.concat(Stream.of(command, file, "--log-level=info"), Stream.of(flags.split(" ", -1)))
                            .toArray());
            assertThat(run.status()).as(run.err()).isZero();
        } finally {
            System.setErr(original);
            new LogOptions().apply();
        }
        return log.toString(UTF_8).lines().toList();
    }

    private Invocation explore(Object... arguments) {
        return Invocation.of(Stream.concat(Stream.of("explore", "--out", folder.resolve("finds")), Stream.of(arguments))
                .toArray());
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private Path xml() {
        return folder.resolve("results.xml");
    }

    private List<String> counts() throws Exception {
        return Stream.of("tests", "failures", "errors")
                .map(element("testsuite", 0)::getAttribute)
                .toList();
    }

    private Element element(String tag, int index) throws Exception {
        return (Element) DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(xml().toFile())
                .getElementsByTagName(tag)
                .item(index);
    }
}
