package io.qpsim.scenarios.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every scenario must pass however the actors interleave. A failure gives the command that repeats it. */
class ConformanceTest {

    @ParameterizedTest(name = "{0}")
    @MethodSource("io.qpsim.scenarios.internal.run.Suite#named")
    void passesUnderEverySeed(Scenario scenario) {
        for (int seed = 1; seed <= Fixtures.seeds(); seed++) {
            assertThat(Runner.run(scenario, seed, false, simulation -> {}).failure())
                    .as("./qpsim run %s --seed %d", Suite.pathOf(scenario), seed)
                    .isEmpty();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("io.qpsim.scenarios.internal.run.Suite#named")
    void passesOnAThreadPool(Scenario scenario) {
        assertThat(Runner.run(scenario, scenario.seed(), true, simulation -> {}).failure())
                .as("./qpsim run %s --concurrent", Suite.pathOf(scenario))
                .isEmpty();
    }
}
