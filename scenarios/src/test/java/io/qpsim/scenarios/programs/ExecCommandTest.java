package io.qpsim.scenarios.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.junit.ScenarioTests;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The flags of {@code qpsim exec}, the {@code exec} step, and their guards. */
class ExecCommandTest {
    @TempDir
    Path folder;

    @BeforeEach
    void needsPrograms() {
        Fixtures.requireExec();
    }

    @Test
    void outputComesAfterItsHostsName() {
        assertThat(Invocation.of("exec", "printf 'a\\tb\\n\\033[2Jc'", "sh -c 'echo ${PWD:+d} >&2'")
                        .out()
                        .lines())
                .startsWith("host1: a\tb", "host1:  [2Jc", "host2: d")
                .anyMatch(line -> line.startsWith("PASS"));
    }

    @Test
    void aSavedScenarioGivesTheSameRun() throws IOException {
        Path saved = folder.resolve("saved.yaml");
        Exec first = Exec.pair(
                        "roce",
                        CProgram.of("system"),
                        "talk",
                        "--seed",
                        7,
                        "--profile",
                        "rxe",
                        "--fault",
                        "drop: {op: send, nth: 1}",
                        "--save",
                        saved)
                .passes();
        JsonNode again = Invocation.of("run", saved, "--allow-exec", "--json").json();
        assertThat(again.get("trace_hash")).isEqualTo(first.json().get("trace_hash"));
        assertThat(again.get("programs")).isEqualTo(first.json().get("programs"));
    }

    @Test
    void saveKeepsOffAScenarioThatItDidNotWrite() throws IOException {
        Path own = scenario("exec: 'true'");
        String before = Files.readString(own);
        assertThat(Invocation.of("exec", "--save", own, "true").err()).contains("--save would replace this file");
        assertThat(own).hasContent(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "explore"})
    void aFileRunsNoProgramUnlessItIsAllowed(String command) throws IOException {
        Invocation refused = Invocation.of(command, scenario("repeat: {times: 1, steps: [exec: touch ran]}"));
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("--allow-exec", "line 5: touch ran");
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void norDoesItAsAJunitTest() throws IOException {
        DynamicTest test =
                ScenarioTests.in(scenario("exec: touch ran")).findFirst().orElseThrow();
        assertThatThrownBy(() -> test.getExecutable().execute()).hasMessageContaining("-Dqpsim.allowExec=true");
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            exec: {command: [sh, -c, 'echo $A; exit 3'], env: {A: b c}, exit: [2, 3], output: b c} |
            exec: {command: 'false', exit: nonzero}          |
            exec: {command: sleep 9999, wait: false}         |
            exec: {command: pwd, dir: /, output: "/\\n"}      |
            exec: {command: 'true', exit: nonzero}           | expected an exit with a status other than 0
            exec: {command: sh -c 'kill $$', exit: nonzero}  | was killed by SIGTERM
            exec: {command: echo a, output: [a, b]}          | expected 'b' in the output
            exec: {command: 'false', wait: false}            | exited with 1
            exec: ./missing                                  | missing does not exist
            """)
    void theStepJudgesItsProgram(String step, String problem) throws IOException {
        Invocation run = Invocation.of("run", "--allow-exec", scenario(step));
        assertThat(run.status()).as(run.out() + run.err()).isEqualTo(problem == null ? 0 : 1);
        assertThat(run.out()).contains(problem == null ? "PASS" : problem);
    }

    @Test
    void badUsageIsRefusedBeforeAnythingRuns() {
        String touch = "touch " + folder.resolve("ran");
        assertThat(refusal(touch, "no-such-program")).contains("there is no program 'no-such-program' on PATH");
        assertThat(refusal(touch, "echo 'a")).contains("a quote is not closed");
        assertThat(refusal("--fault", "drop: {op: sned}", touch))
                .startsWith("--fault:1:")
                .contains("send");
        assertThat(refusal("--runs", 2, "--pcap", folder.resolve("a.pcapng"), touch))
                .startsWith("--pcap: this is for one run");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aStaticProgramIsRefused() throws IOException, InterruptedException {
        Fixtures.requireProgram("cc");
        Path program = folder.resolve("static");
        Fixtures.output(List.of(
                "cc",
                "-static",
                Files.writeString(folder.resolve("a.c"), "int main(void) { return 0; }")
                        .toString(),
                "-o",
                program.toString()));
        assertThat(refusal(program)).contains("is linked statically");
    }

    @Test
    void exploringSaysWhereRunsThatDoNotReplayPart() {
        assertThat(Exec.on(
                                "ib",
                                "--runs",
                                1,
                                "sh -c 'echo >>" + folder.resolve("log") + "; wc -l <" + folder.resolve("log") + "'")
                        .json()
                        .get("does_not_replay")
                        .asText())
                .endsWith("one has host1 prints '2', and the other host1 prints '3'");
    }

    @Test
    void aReproducerRunsItsProgramsFromTheirOwnFolder() throws IOException {
        Path file = scenario("exec: {command: sh -c 'cat $CONFIG; exit 1', env: {CONFIG: own.yaml}}");
        JsonNode found = Invocation.of(
                        "explore", "--allow-exec", "--json", "--runs", 1, "--out", folder.resolve("finds"), file)
                .json();
        assertThat(Invocation.of(
                                "run",
                                "--allow-exec",
                                "--json",
                                found.at("/failures/0/reproducer").asText())
                        .json()
                        .at("/programs/0/output")
                        .asText())
                .isEqualTo(Files.readString(file));
    }

    private Path scenario(String step) throws IOException {
        return Files.writeString(
                folder.resolve("own.yaml"), "qpsim: 1\nhosts:\n  alone:\n    steps:\n      - " + step + "\n");
    }

    private static String refusal(Object... arguments) {
        Invocation run = Invocation.of(
                Stream.concat(Stream.of("exec"), Stream.of(arguments)).toArray());
        assertThat(run.status()).isEqualTo(2);
        return run.err();
    }
}
