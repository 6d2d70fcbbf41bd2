package io.qpsim.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadTest {
    @Test
    void correctProgramsSurviveChaosOnEveryTransport(@TempDir Path folder) throws IOException {
        Workload.write(folder, 3);
        Exploration.Report report = Exploration.of(folder).chaos(true).runs(10).run();
        report.assertPassed();
        assertThat(report.distinctTraces()).isGreaterThan(80);
    }
}
