package io.qpsim.scenarios.programs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.cli.Invocation;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Exploring finds each mistake, its reproducer fails every time, and its fixed twin never does. */
@Tag("outside")
class PlantedRacesTest {
    @TempDir
    Path finds;

    @Test
    void aLateReceive() {
        Path source = Fixtures.shared("acceptance/programs/late-receive.c");
        Path broken = CProgram.of(source, "cc");
        Path fixed = CProgram.of(source, "cc", "-DFIXED");
        isFound(Exec.on("iwarp", "--runs", 200, "--out", finds, broken, broken + " host1"), "no receive is posted");
        neverFails(Exec.on("iwarp", "--runs", 2000, "--out", finds, fixed, fixed + " host1"));
        neverFails(Exec.on("iwarp", "--runs", 2000, "--chaos", "--out", finds, fixed, fixed + " host1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            reuses_a_buffer                | iwarp | has changed or freed the buffer
            loses_a_wake_up                | ib    | waits in ibv_get_cq_event
            destroys_under_a_post          | roce  | which it had destroyed
            reposts_after_answering        | iwarp | no receive is posted
            expects_completions_in_order   | ib    | exited with 1
            leaves_before_the_send_is_done | roce  | waits in ibv_get_cq_event
            """)
    void another(String name, String transport, String says) {
        Path broken = CProgram.of("races");
        isFound(Exec.pair(transport, broken, name, "--runs", 200, "--chaos", "--out", finds), says);
        neverFails(
                Exec.pair(transport, CProgram.of("races", "-DFIXED"), name, "--runs", 200, "--chaos", "--out", finds));
    }

    private static void isFound(Exec exploration, String says) {
        JsonNode failures = exploration.json().get("failures");
        assertThat(failures)
                .anySatisfy(find -> assertThat(find.get("message").asText()).contains(says));
        assertThat(failures.findValues("runs").stream()
                        .mapToInt(JsonNode::asInt)
                        .sum())
                .as("a race passes in most runs")
                .isLessThan(100);
        for (int again = 0; again < 5; again++) {
            assertThat(Invocation.of(
                                    "run",
                                    "--allow-exec",
                                    failures.at("/0/reproducer").asText())
                            .status())
                    .isOne();
        }
    }

    private static void neverFails(Exec exploration) {
        assertThat(exploration.passes().json().get("does_not_replay").isNull()).isTrue();
    }
}
