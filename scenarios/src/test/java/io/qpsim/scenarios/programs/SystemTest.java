package io.qpsim.scenarios.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.Transport;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.Program;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.Work;
import io.qpsim.wire.PortAddress;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Time, threads and processes, as a program sees them. The programs check their own results. */
class SystemTest {
    private final Path program = CProgram.of("system");

    @ParameterizedTest
    @CsvSource({"waits, 210", "timers, 13", "polls_for_a_minute, 60"})
    void timeIsVirtual(String name, long seconds) {
        assertThat(Exec.on("ib", program + " " + name)
                                .passes()
                                .json()
                                .get("virtual_time_ns")
                                .asLong()
                        / 1_000_000_000)
                .isGreaterThanOrEqualTo(seconds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"iwarp", "roce", "ib"})
    void aWriteShowsWithoutACallAndAChannelIsADescriptor(String transport) {
        Exec.pair(transport, program, "writes", "--strict").passes();
    }

    @Test
    void readingLinuxsOwnClockTakesNoVirtualTime() {
        Exec.on("ib", program + " reads_the_real_clock").passes();
    }

    @Test
    void aForkAndAShellScriptAreInTheSimulation() {
        assertThat(Exec.pair("roce", program, "forks").passes().output(0)).isEqualTo("hello\n");
        assertThat(Exec.on(
                                "roce",
                                "sh -c '" + program + " talk | tr a-z A-Z; date -u +%T'",
                                "sh -c 'sleep 90; " + program + " talk host1'")
                        .passes()
                        .output(0))
                .isEqualTo("HELLO\n00:01:30\n");
    }

    @Test
    void aProgramMayCloseEveryDescriptor() {
        Exec.on("ib", program + " closes_everything").passes();
    }

    @Test
    void timeGoesOnWhileAChildIsStopped() {
        Exec.on("ib", program + " stops_a_child").passes();
    }

    @Test
    void allLuckComesFromTheSeed() {
        String command = program + " shows_its_luck";
        Exec first = Exec.on("ib", command).passes();
        assertThat(Exec.on("ib", command)).isEqualTo(first);
        assertThat(Exec.on("ib", "--seed", 2, command).passes().output(0)).isNotEqualTo(first.output(0));
    }

    @Test
    void sshRunsACommandOnAnotherHost() {
        assertThat(Exec.on(
                                "ib",
                                "--hosts",
                                2,
                                "sh -c 'echo $(ssh -x me@host2 hostname); ssh 10.0.0.2 exit 4; echo $?; ssh far true; echo $?'")
                        .passes()
                        .output(0))
                .isEqualTo("host2\n4\nqpsim: ssh to far: there is no such host\n255\n");
    }

    @Test
    void aProgramThatGdbHoldsStopsVirtualTime() {
        Fixtures.requireProgram("gdb");
        Exec run = Exec.on(
                        "ib",
                        "gdb -q -batch -ex 'set environment ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0' -ex 'break establish' -ex run -ex backtrace -ex continue --args "
                                + program + " talk",
                        program + " talk host1")
                .passes();
        assertThat(run.output(0)).contains("Breakpoint 1, establish", "hello", "exited normally");
        assertThat(run.packets()).isEqualTo(Exec.pair("ib", program, "talk").packets());
    }

    @Test
    void javaCodeCanBeAProgramsPeer() {
        try (Simulation simulation =
                Simulation.builder().transport(Transport.ROCE).build()) {
            Program server = simulation.host("server").exec(Command.of(program.toString(), "talk"));
            Host client = simulation.host("client");
            QueuePair qp = client.createQp("qp");
            client.sleep(Duration.ofMillis(1));
            client.await(
                    qp.connect(new PortAddress(simulation.host("server").address(), 7471), ConnectOptions.DEFAULTS));
            assertThat(qp.awaitCmEvent().type()).isEqualTo(CmEventType.ESTABLISHED);
            qp.post(Work.send("from Java\0".getBytes(UTF_8)));
            assertThat(qp.awaitCmEvent().type()).isEqualTo(CmEventType.DISCONNECTED);
            qp.disconnect();
            assertThat(server.await()).isZero();
            assertThat(server.output()).isEqualTo("from Java\n");
            simulation.finish();
        }
    }

    @Test
    void aJavaTestFailsIfNothingAsksWhyItsProgramFailed() {
        try (Simulation simulation = Simulation.builder().build()) {
            simulation.host("alone").exec(Command.of(program.toString(), "no_such_case"));
            assertThatThrownBy(simulation::finish).hasMessageContaining("exited with 64");
        }
    }
}
