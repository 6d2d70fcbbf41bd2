package io.qpsim.scenarios.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.format.ScenarioFiles;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class AcceptanceTest {
    @TestFactory
    Stream<DynamicTest> eachPassesUnderManySeedsAndConcurrently() {
        ScenarioReader reader = new ScenarioReader(Settings.defaults());
        return Stream.of("iwarp", "faults", "ib", "linux")
                .flatMap(folder -> ScenarioFiles.under(Fixtures.shared("acceptance/" + folder)).stream())
                .flatMap(file -> reader.read(file).stream())
                .map(scenario -> dynamicTest(scenario.file().getFileName() + " on " + scenario.transport(), () -> {
                    for (int seed = 1; seed <= Fixtures.seeds(); seed++) {
                        assertThat(Runner.run(scenario, seed, false, simulation -> {})
                                        .failure())
                                .as("seed %d", seed)
                                .isEmpty();
                    }
                    for (int seed = 1; seed <= Fixtures.seeds() / 10; seed++) {
                        assertThat(Runner.run(scenario, seed, true, simulation -> {})
                                        .failure())
                                .as("concurrent")
                                .isEmpty();
                    }
                }));
    }
}
