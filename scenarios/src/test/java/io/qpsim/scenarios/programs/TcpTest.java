package io.qpsim.scenarios.programs;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plain TCP, as a program sees it. The program checks its own results. */
class TcpTest {
    private final Path program = CProgram.of("tcp");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "writes_to_a_closed_peer",
                "reads_a_reset",
                "writes_after_a_reset",
                "closes_without_lingering",
                "half_closes",
                "shuts_a_reader_down",
                "times_a_write_out",
                "writes_more_than_fits",
                "connects_without_blocking",
                "connects_again"
            })
    void aSocketDoesAsOnLinux(String name) {
        Exec.on("roce", program + " " + name).passes();
    }

    @Test
    void aConnectThatGetsNoAnswerCanBePolledAndInterrupted() {
        Exec.on("roce", "--fault", "link_down: {host: host1}", "true", program + " waits_for_a_silent_peer 10.0.0.1")
                .passes();
    }
}
