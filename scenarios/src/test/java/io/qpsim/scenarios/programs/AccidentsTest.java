package io.qpsim.scenarios.programs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.cli.Main;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A program that goes wrong gets a clear message, and leaves nothing behind. */
class AccidentsTest {
    private final Path program = CProgram.of("accidents");

    @AfterEach
    void nothingIsLeft() throws IOException {
        assertThat(ProcessHandle.allProcesses())
                .noneMatch(process -> process.info().command().equals(Optional.of(program.toString())));
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            assertThat(files)
                    .noneMatch(file -> file.getFileName()
                            .toString()
                            .startsWith("qpsim-%07d-"
                                    .formatted(ProcessHandle.current().pid())));
        }
    }

    @Test
    void aCrashIsNamedWithItsLine() {
        Exec run = Exec.on("roce", "env ASAN_OPTIONS=handle_segv=0:verify_asan_link_order=0 " + program + " crashes");
        assertThat(run.failure()).contains("was killed by SIGSEGV at " + line("crashes"));
        assertThat(run.json().at("/programs/0/exit").asInt()).isEqualTo(139);
    }

    @Test
    void anEarlyExitGivesItsStatus() {
        assertThat(Exec.pair("iwarp", program, "exits_early").failure())
                .startsWith("expectation: " + program + " exited with 3");
    }

    @Test
    void eachThreadThatWaitsIsNamed() {
        assertThat(alone("waits_for_ever").failure())
                .startsWith("stuck")
                .contains(
                        "thread 1 waits in pthread_join at " + line("joins"),
                        "thread 2 waits in ibv_get_async_event at " + line("waits for an event"));
    }

    @ParameterizedTest
    @CsvSource({
        "polls_for_ever, it spins on ibv_poll_cq",
        "spins_for_ever, it spins on memory",
        "waits_behind_our_back, it is in a read"
    })
    void otherWaitsAreStuckToo(String name, String says) {
        assertThat(alone(name).failure()).startsWith("stuck").contains(says);
    }

    @Test
    void aProgramThatNothingContinuesIsStuck() {
        assertThat(Exec.on("roce", "sh -c 'kill -STOP $$'").failure())
                .startsWith("stuck")
                .contains("it is stopped by a signal");
    }

    @Test
    void aChildThatIsLeftBehindEndsWithTheRun() {
        alone("leaves_a_child").passes();
    }

    @Test
    void badArgumentsAreNamedWithTheirCalls() {
        assertThat(alone("passes_a_bad_pointer").failure())
                .contains("called ibv_dealloc_pd at " + line("bad pointer") + " with the bad pointer 0x1234");
        assertThat(alone("uses_what_it_destroyed").failure())
                .contains("called ibv_poll_cq at " + line("destroyed") + " with its CQ, which it had destroyed");
        assertThat(alone("registers_what_is_not_mapped").failure())
                .contains("ibv_reg_mr at " + line("unmapped") + ", with EFAULT");
    }

    @Test
    void whatWeLackIsRefusedInOneLine() {
        assertThat(alone("asks_for_what_we_lack").passes().output(0).lines())
                .containsExactly(
                        "qpsim: ibv_alloc_dm is not supported",
                        "qpsim: ibv_reg_mr is not supported: there is no on-demand paging");
    }

    @Test
    void noRealPortIsReachedOrTaken() throws IOException {
        try (ServerSocketChannel real =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            alone("reaches_out " + real.socket().getLocalPort()).passes();
            real.configureBlocking(false);
            assertThat(real.accept()).isNull();
        }
    }

    @Test
    void findingsFailOnlyAStrictRun() {
        assertThat(Exec.pair("roce", program, "is_untidy").passes().findings())
                .containsExactlyInAnyOrder(
                        "host1 overlapping_buffers",
                        "host2 buffer_in_use",
                        "host1 unacknowledged_events",
                        "host1 leaked_objects");
        assertThat(Exec.pair("roce", program, "changes_a_receive_buffer")
                        .passes()
                        .findings())
                .containsExactly("host1 buffer_in_use");
        assertThat(Exec.pair("roce", program, "changes_a_receive_buffer", "--strict")
                        .failure())
                .containsOnlyOnce("the program has changed or freed the buffer");
    }

    @Test
    void exploringListsFindings() {
        JsonNode findings = Exec.pair("roce", program, "changes_a_receive_buffer", "--runs", 3)
                .passes()
                .json()
                .get("findings");
        assertThat(findings).hasSize(1);
        assertThat(findings.at("/0/kind").asText()).isEqualTo("buffer_in_use");
        assertThat(findings.at("/0/runs").asInt()).isEqualTo(3);
        assertThat(findings.at("/0/message").asText()).contains("the program has changed or freed the buffer");
    }

    @Test
    void ctrlCIsNoFailureOfTheProgramsThatAreExplored(@TempDir Path folder) throws IOException, InterruptedException {
        Fixtures.requireProgram("setsid");
        Process qpsim = new ProcessBuilder(
                        "setsid",
                        "env",
                        "--default-signal=INT",
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "exec",
                        "--for",
                        "60s",
                        "--out",
                        folder.toString(),
                        "sh -c 'sleep 1; sleep 1'")
                .start();
        assertThat(qpsim.errorReader()
                        .lines()
                        .filter(line -> line.endsWith(" runs"))
                        .findFirst())
                .isPresent();
        Fixtures.output(List.of("sh", "-c", "kill -INT -" + qpsim.pid()));
        assertThat(qpsim.inputReader().readLine()).startsWith("INTERRUPTED");
        assertThat(qpsim.waitFor()).isEqualTo(130);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void noProgramOutlivesAKilledQpsim() throws IOException {
        Process qpsim = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "exec",
                        "sh -c 'setsid cat & echo ready; cat'")
                .start();
        assertThat(qpsim.inputReader().readLine()).isEqualTo("host1: ready");
        List<ProcessHandle> below = qpsim.descendants().toList();
        qpsim.toHandle().destroyForcibly();
        assertThat(below).hasSizeGreaterThan(1);
        // The first is the supervisor, which ends last; as an orphan it may stay a zombie.
        for (ProcessHandle process : below.subList(1, below.size())) {
            assertThat(process.onExit()).succeedsWithin(Duration.ofMinutes(1));
        }
    }

    private Exec alone(String name) {
        return Exec.on("roce", program + " " + name);
    }

    private static String line(String comment) {
        Fixtures.requireProgram("addr2line");
        return CProgram.lineOf("accidents", comment);
    }
}
