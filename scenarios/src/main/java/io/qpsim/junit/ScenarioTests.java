package io.qpsim.junit;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.qpsim.config.Settings;
import io.qpsim.scenarios.internal.file.ScenarioFiles;
import io.qpsim.scenarios.internal.file.ScenarioReader;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.testing.Evidence;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Turns scenario files into tests, for a {@code @TestFactory} method to return. */
public final class ScenarioTests {
    private ScenarioTests() {}

    /** One test for each transport of a file, or of each file in a folder, with the file's own seed. */
    public static Stream<DynamicTest> in(Path path) {
        ScenarioReader reader = new ScenarioReader(Settings.defaults());
        return ScenarioFiles.under(path).stream()
                .flatMap(file -> reader.read(file).stream())
                .map(scenario -> dynamicTest(
                        scenario.name() + " [" + scenario.transport() + "]",
                        scenario.file().toUri(),
                        () -> run(scenario)));
    }

    private static void run(Scenario scenario) {
        long seed = Long.getLong(Evidence.SEED_PROPERTY, scenario.seed());
        Evidence evidence = new Evidence(scenario.transport());
        Result result = Runner.run(scenario, seed, false, simulation -> simulation.observe(evidence));
        result.failure().ifPresent(failure -> {
            throw new AssertionError(failure.describe(scenario.file()) + "\nReplay it with: qpsim run "
                    + scenario.file() + " --transport " + scenario.transport() + " --seed " + seed + "\n"
                    + evidence.save(scenario.file().getFileName() + "-" + scenario.transport() + "-" + seed));
        });
    }
}
