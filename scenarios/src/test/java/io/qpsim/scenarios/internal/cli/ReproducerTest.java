package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.junit.ScenarioTests;
import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stored reproducer never starts to pass in silence. */
class ReproducerTest {
    private static final Path OF_THE_RELEASE = Fixtures.ROOT.resolve("scenarios/src/test/resources/reproducers");

    /** It fails if the client's sleep is the longer, which the seed decides. */
    private static final String RACE = """
        qpsim: 1
        hosts:
          server:
            steps:
              - reg_mr: {name: buf, size: 5, access: [local_write, remote_write]}
              - accept
              - sleep: 50us
              - expect_memory: {local: buf, data: hello}
          client:
            steps:
              - connect: server
              - sleep: 0us..100us
              - write: {remote: server.buf, data: hello}
        """;

    @TempDir
    Path folder;

    @Test
    void aReproducerRecordsItsVersionAndItsFailureOnceHoweverOftenItIsExplored() throws IOException {
        Path again = explore(explore(write(RACE)));

        assertThat(Files.readString(again))
                .containsOnlyOnce("reproduces")
                .containsPattern("\\(build \\p{XDigit}{8}\\)")
                .contains("kind: expectation", "check: expect_memory", "wrong_data: true");
        assertThat(run(again).at("/reproducer/search").asText()).isEqualTo("same_version");
    }

    @Test
    void anotherVersionFailsWithTheSeedThatShowsTheFailure() throws IOException {
        Path file = staleRace();
        JsonNode result = run(file);
        String seed = result.get("seed").asText();
        Invocation text = Invocation.of("run", file, "--junit", folder.resolve("junit.xml"));

        assertThat(result.at("/reproducer/search").asText()).isEqualTo("found");
        assertThat(result.at("/reproducer/saved_seed").asText()).isNotEqualTo(seed);
        assertThat(text.status()).isEqualTo(1);
        assertThat(List.of(text.out(), Files.readString(folder.resolve("junit.xml"))))
                .allSatisfy(shown -> assertThat(shown)
                        .contains("qpsim 0.0.1 saved", "seed " + seed + " shows its failure", "--seed " + seed));
    }

    @Test
    void outputsShowOnlyTheRunThatIsReported() throws IOException {
        Path file = staleRace();

        assertThat(outputsOf(file))
                .isEqualTo(outputsOf(file, "--seed", run(file).get("seed")));
    }

    @Test
    void aChosenSeedIsNotSearchedAndItsPassSaysSo() throws IOException {
        Invocation run = Invocation.of("run", staleRace(), "--seed", passingSeed(write(RACE)));

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("qpsim 0.0.1 saved", "no other seed was tried");
    }

    @Test
    void aConcurrentRunIsNotSearched() throws IOException {
        assertThat(run(staleRace(), "--concurrent").at("/reproducer/search").asText())
                .isEqualTo("not_searched");
    }

    @Test
    void aReproducerOfThisVersionPassesOnceItIsMended() throws IOException {
        JsonNode result = run(write(Files.readString(explore(write(RACE))).replace("sleep: 50us", "sleep: 1ms")));

        assertThat(result.get("outcome").asText()).isEqualTo("passed");
        assertThat(result.at("/reproducer/runs").asText()).isEqualTo("0");
    }

    @Test
    void ifNoSeedShowsTheFailureItPassesAndCountsTheOthers() throws IOException {
        Path file = write(Files.readString(staleRace()).replace("check: expect_memory", "check: accept"));
        Invocation run = Invocation.of("run", file, "--junit", folder.resolve("junit.xml"));

        assertThat(run.status()).isZero();
        assertThat(List.of(run.out(), Files.readString(folder.resolve("junit.xml"))))
                .allSatisfy(shown ->
                        assertThat(shown).contains("none of 1000 seeds shows its failure", "failed in another way"));
    }

    @Test
    void chaosThatIsPinnedToOtherPacketsIsDrawnAnew() throws IOException {
        Path saved = explore(write(RACE.replace("0us..100us", "1us") + "transport: roce\n"), "--chaos", "--runs", 200);
        Path file = write(ofAnotherVersion(saved).replaceAll("nth: \\d+", "nth: 9999"));
        JsonNode result = run(file);

        assertThat(result.at("/reproducer/search").asText()).isEqualTo("found_by_exploring");
        assertThat(result.at("/failure/message").asText()).contains("hello");
        assertThat(Invocation.of("run", file).out().strip()).endsWith("--transport roce");
    }

    @Test
    void scenarioTestsSearchToo() throws IOException {
        DynamicTest test = ScenarioTests.in(staleRace()).findFirst().orElseThrow();

        assertThatThrownBy(test.getExecutable()::execute).hasMessageContaining("shows its failure");
    }

    @Test
    void aReproducerMayExpectWhatItsTransportNeverGives() throws IOException {
        String text = Files.readString(OF_THE_RELEASE.resolve("drained-iwarp-1.yaml"));

        assertThat(Invocation.of("run", write(text)).status()).isEqualTo(2);
        assertThat(Invocation.of("run", write(text + "reproduces: {version: 0.0.1, kind: stuck, check: accept}\n"))
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aFailureOnAnUnknownHostIsRefusedForNoSeedCouldShowIt() throws IOException {
        Invocation run = Invocation.of(
                "run", write(RACE + "reproduces: {version: 0.0.1, kind: stuck, host: sever, check: accept}\n"));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("unknown host 'sever'");
    }

    @ParameterizedTest
    @CsvSource({
        "buffer-freed-too-soon-iwarp-2, unobserved_errors",
        "drained-iwarp-1, expect_cm",
        "sleep-for-a-wait-roce-20, expect_memory"
    })
    void exploringFindsTheFailureOfAReproducerWithoutTheKey(String name, String check) throws IOException {
        Path saved = explore(OF_THE_RELEASE.resolve(name + ".yaml"), "--chaos", "--runs", 60);

        assertThat(Files.readString(saved)).contains("check: " + check);
        assertThat(run(saved).get("outcome").asText()).isEqualTo("failed");
    }

    /** As if another version had saved it, with other words, and with a seed that passes here. */
    private Path staleRace() throws IOException {
        Path saved = explore(write(RACE));
        return write(ofAnotherVersion(saved).replaceFirst("(?m)^seed: \\d+", "seed: " + passingSeed(saved)));
    }

    private static String ofAnotherVersion(Path reproducer) throws IOException {
        return Files.readString(reproducer)
                .replaceFirst("version: [^,]*", "version: 0.0.1")
                .replace("expected", "wanted");
    }

    private static int passingSeed(Path file) {
        return IntStream.range(1, 100)
                .filter(seed -> Invocation.of("run", file, "--seed", seed).status() == 0)
                .findFirst()
                .orElseThrow();
    }

    private List<String> outputsOf(Path file, Object... flags) throws IOException {
        Path pcap = folder.resolve("out.pcapng");
        Path metrics = folder.resolve("metrics.txt");
        Invocation run = invoke(List.of("run", file, "--json", "--trace", "--pcap", pcap, "--metrics", metrics), flags);
        return List.of(run.err(), Files.readString(pcap, ISO_8859_1), Files.readString(metrics));
    }

    private Path explore(Path file, Object... flags) throws IOException {
        Invocation explore =
                invoke(List.of("explore", file, "--json", "--runs", 20, "--out", folder.resolve("out")), flags);
        assertThat(explore.status()).as(explore.out() + explore.err()).isEqualTo(1);
        return Path.of(explore.json().at("/failures/0/reproducer").asText());
    }

    private static JsonNode run(Path file, Object... flags) throws IOException {
        return invoke(List.of("run", file, "--json"), flags).json();
    }

    private static Invocation invoke(List<Object> command, Object... flags) {
        return Invocation.of(Stream.concat(command.stream(), Stream.of(flags)).toArray());
    }

    private Path write(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "scenario", ".yaml"), text);
    }
}
