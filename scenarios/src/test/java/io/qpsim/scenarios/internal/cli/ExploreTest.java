package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExploreTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"late-receive, standard, 1/2/02", "accept-races-close, cxgb3-t3b, driver_assertion"})
    void aRaceIsFoundAndItsReproducerFailsWithNoFlags(String name, String profile, String cause) throws IOException {
        Invocation explore = Invocation.of(
                "explore",
                Fixtures.shared("acceptance/explore/" + name + ".yaml"),
                "--profile",
                profile,
                "--runs",
                500,
                "--out",
                folder,
                "--json");
        assertThat(explore.status()).isEqualTo(1);
        JsonNode find = explore.json().get("failures").get(0);
        Invocation replay = Invocation.of("run", find.get("reproducer").asText(), "--json");
        assertThat(replay.json().get("failure").get("kind")).isEqualTo(find.get("kind"));
        assertThat(replay.out()).contains(cause);
    }

    @Test
    void aSoundScenarioSurvivesChaosAndTheResultDoesNotDependOnTheThreads() throws IOException {
        Invocation one = Invocation.of(
                "explore", Fixtures.example("hello"), "--chaos", "--runs", 200, "--jobs", 1, "--out", folder, "--json");
        assertThat(one.json().get("failures")).isEmpty();
        assertThat(one.json().get("distinct_traces").asInt()).isBetween(2, 200);
        assertThat(Invocation.of(
                                "explore",
                                Fixtures.example("hello"),
                                "--chaos",
                                "--runs",
                                200,
                                "--jobs",
                                3,
                                "--out",
                                folder,
                                "--json")
                        .out())
                .isEqualTo(one.out());
    }

    /** Some of these seeds lose a last ACK, a fatal NAK or a REJ. */
    @ParameterizedTest
    @ValueSource(strings = {"""
                server: {steps: [recv, accept, expect_recv_wc, send: {size: 1}, expect_send_wc]}
                client: {steps: [recv, connect: server, send: {size: 1}, expect_recv_wc, disconnect]}""", """
                server: {steps: [recv: {size: 1}, accept]}
                client: {steps: [connect: server, send: {size: 2}, expect_send_wc: {status: REM_INV_REQ_ERR}]}""", """
                server: {steps: [reject]}
                client: {steps: [connect: {to: server, expect: {event: REJECTED}}]}""", """
                server: {steps: [accept, expect_cm: {event: DISCONNECTED}]}
                client: {steps: [connect: server, destroy_qp: {name: qp}]}""", """
                server: {steps: [accept: {wait: false}, destroy_qp]}
                client: {steps: [connect: server, expect_cm: {event: REJECTED}]}""", """
                server: {steps: [recv, accept]}
                within: {steps: [connect: {to: server, retry_cnt: 0}, send: {size: 1}, expect_send_wc]}"""})
    void whatNoProgramCouldSurviveIsNoAlarm(String hosts) throws IOException {
        Invocation explore = withChaos("roce", hosts);
        assertThat(explore.status()).as(explore.out() + explore.err()).isZero();
    }

    @Test
    void chaosFindsAProgramThatCountsOnASleepAndTheReproducerNamesOnePacket() throws IOException {
        Invocation explore = withChaos("iwarp", """
                server: {steps: [reg_mr: {name: buf, size: 1, access: [local_write, remote_write]}, accept, await: sent,
                  sleep: 1ms, expect_memory: {local: buf, data: x}]}
                within: {steps: [connect: server, write: {remote: server.buf, data: x}, signal: sent]}""");
        Path reproducer = Path.of(explore.json().at("/failures/0/reproducer").asText());
        assertThat(reproducer).content().containsOnlyOnce("nth").doesNotContain("chance");
        assertThat(Invocation.of("run", reproducer).out()).contains("expected \"x\" at buf");
    }

    @Test
    void anRtuThatTheDreqOvertakesIsExcused() throws IOException {
        Invocation explore = withChaos("roce", """
                server: {steps: [accept]}
                client: {steps: [connect: server, disconnect]}""");
        assertThat(explore.json().findValuesAsText("reason"))
                .contains("chaos took the RTU, and the peer disconnected before it was sent again");
        assertThat(explore.status()).as(explore.out()).isZero();
    }

    /** The server counts on its sleep ending before the DREQ comes, which is its own mistake. */
    @Test
    void anRtuThatWasOnlyLateExcusesNoDisconnect() throws IOException {
        Invocation explore = withChaos("roce", """
                server: {steps: [accept, sleep: 50s, inject: {device_failover: {host: server}}, expect_cm: {event: ADDR_CHANGE}]}
                client: {steps: [connect: server, sleep: 50000010us, disconnect]}""");
        assertThat(explore.json().get("excused").asInt()).as(explore.out()).isZero();
        assertThat(explore.json().at("/failures/0/message").asText()).contains("but got event: DISCONNECTED");
    }

    private Invocation withChaos(String transport, String hosts) throws IOException {
        Path file = Files.writeString(
                folder.resolve("chaos.yaml"), "qpsim: 1\ntransport: " + transport + "\nhosts:\n" + hosts.indent(2));
        return Invocation.of("explore", file, "--chaos", "--runs", 200, "--out", folder, "--json");
    }

    @Test
    void shrinkingTakesOutWhatTheRaceDoesNotNeed() throws IOException {
        Path file = Files.writeString(folder.resolve("race.yaml"), """
        qpsim: 1
        faults: [duplicate: {op: syn}]
        hosts:
          server: {steps: [reg_mr: {name: idle, size: 8}, accept, sleep: 0us..10us, recv, expect_recv_wc: {data: "0010"}]}
          client: {steps: [connect: server, send: {data: "0010"}, expect_send_wc]}
        """);
        JsonNode find = Invocation.of("explore", file, "--runs", 50, "--out", folder, "--json")
                .json()
                .get("failures")
                .get(0);
        assertThat(Path.of(find.get("reproducer").asText()))
                .content()
                .contains("sleep: 0us..10us", "recv\n", "\"0010\"")
                .doesNotContain("reg_mr", "duplicate", "expect_send_wc");
    }

    @Test
    void anOutputFolderThatCannotBeMadeIsRefusedThoughNothingWouldBeSaved() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "");

        assertRefused(
                "is a file; name a folder with --out",
                "explore",
                Fixtures.example("hello"),
                "--out",
                file.resolve("finds"));
        assertThat(Invocation.of("explore", Fixtures.example("hello"), "--runs", 1, "--out", folder.resolve("a/b"))
                        .status())
                .isZero();
        assertThat(folder.toFile().list()).containsExactly("file");
    }

    @Test
    void soIsOneThatCannotBeWritten() {
        assumeTrue(folder.toFile().setReadOnly() && !Files.isWritable(folder), "this user can write everywhere");

        assertRefused(
                "cannot write in " + folder, "explore", Fixtures.example("hello"), "--out", folder.resolve("finds"));
    }

    @Test
    void thePageGetsALadderForEachFindAndNeverReplacesAnInput() throws IOException {
        Path race = Files.copy(
                Fixtures.ROOT.resolve("scenarios/races/buffer-freed-too-soon.yaml"), folder.resolve("race.yaml"));
        Path none = folder.resolve("none.html");
        Path two = folder.resolve("two.html");

        // By seed 3 it has failed on each of its two transports.
        Invocation.of("explore", race, "--runs", 1, "--out", folder, "--report", none);
        Invocation.of("explore", race, "--runs", 3, "--out", folder, "--report", two);

        assertThat(Files.readString(two).split("<script"))
                .hasSize(Files.readString(none).split("<script").length + 2);
        assertRefused("also an input", "explore", race, "--report", race);
    }

    @Test
    void eachFileIsReadOnceHoweverManySeedsAndTransports() throws IOException {
        Path config = Files.writeString(folder.resolve("site.conf"), "qpsim.time_limit = 1us");
        Path hello = Fixtures.example("hello");
        Map<Path, String> unread =
                new ConcurrentHashMap<>(Map.of(config, Files.readString(config), hello, Files.readString(hello)));
        Files.delete(config);

        Invocation explore = TextFiles.from(
                (file, most) -> requireNonNull(unread.remove(file), "read twice"),
                () -> Invocation.of(
                        "explore",
                        hello,
                        "--transport",
                        "iwarp,roce",
                        "--config",
                        config,
                        "--runs",
                        20,
                        "--out",
                        folder));

        assertThat(explore.status()).as(explore.err()).isEqualTo(1);
        assertThat(explore.out()).contains("iwarp: 20 runs", "roce: 20 runs", "time limit of 1us");
    }

    @ParameterizedTest
    @CsvSource({"'', 1us", "'config: own.conf', 2us"})
    void aScenariosConfigTakesThePlaceOfTheFlagAsInRun(String key, String limit) throws IOException {
        Path flag = Files.writeString(folder.resolve("flag.conf"), "qpsim.time_limit = 1us");
        Files.writeString(folder.resolve("own.conf"), "qpsim.time_limit = 2us");
        Path file = Files.writeString(
                folder.resolve("slow.yaml"), "qpsim: 1\n" + key + "\nhosts: {a: {steps: [sleep: 1ms]}}");

        JsonNode find = Invocation.of(
                        "explore", file, "--config", flag, "--runs", 1, "--out", folder.resolve("finds"), "--json")
                .json()
                .at("/failures/0");

        assertThat(List.of(
                        find.get("message").asText(),
                        Invocation.of("run", file, "--config", flag).out(),
                        Invocation.of("run", find.get("reproducer").asText()).out()))
                .allMatch(text -> text.contains("time limit of " + limit));
    }

    @Test
    void aProfileThatAReproducerCouldNotNameIsRefused() throws IOException {
        Files.writeString(folder.resolve("own.conf"), "");
        Path flag = Files.writeString(folder.resolve("flag.conf"), "qpsim.profiles.mine = ${qpsim.profiles.nes}");
        Path file = Files.writeString(
                folder.resolve("own.yaml"), "qpsim: 1\nconfig: own.conf\nhosts: {a: {steps: [sleep: 1ms]}}");

        assertRefused("own.yaml:2:9: config: the profile mine", "explore", file, "--config", flag, "--profile", "mine");
    }

    /** Each is refused before a socket opens. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            explore HELLO --listen 127.0.0.1                          | add --cluster
            explore HELLO --cluster --listen 127.0.0.1:0 --jobs 2     | give it to each of them
            explore HELLO --cluster --listen 127.0.0.1:0 --tls FOLDER | ca.crt: no such file
            worker --join 127.0.0.1:99999                             | is not HOST or HOST:PORT
            """)
    void mistakesInAClustersFlagsAreNamed(String command, String message) {
        Map<String, Object> paths = Map.of("HELLO", Fixtures.example("hello"), "FOLDER", folder);
        assertRefused(
                message,
                Stream.of(command.split(" "))
                        .map(word -> paths.getOrDefault(word, word))
                        .toArray());
    }

    @Test
    void aPortInUseIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + taken.getLocalPort();
            assertRefused(
                    "cannot listen at " + address + ": the port is in use",
                    "explore",
                    Fixtures.example("hello"),
                    "--cluster",
                    "--listen",
                    address);
        }
    }

    @Test
    void withNoWorkerNothingPasses() {
        assertRefused(
                "stopped before any worker had run a seed",
                "explore",
                Fixtures.example("hello"),
                "--cluster",
                "--listen",
                "127.0.0.1:0",
                "--for",
                "1ms");
    }

    private static void assertRefused(String message, Object... args) {
        Invocation refused = Invocation.of(args);
        assertThat(refused.err()).contains(message).doesNotContain("Exception");
        assertThat(refused.out()).isEmpty();
        assertThat(refused.status()).isEqualTo(2);
    }
}
