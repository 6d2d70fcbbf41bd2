package io.qpsim.scenarios.internal.run;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.Settings;
import io.qpsim.scenarios.internal.format.ScenarioFiles;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** The scenarios that ship with the project. */
final class Suite {
    static final Path ROOT = Path.of(requireNonNull(System.getProperty("qpsim.root"), "the property qpsim.root"));

    static final List<Scenario> SCENARIOS = Stream.of("scenarios/conformance", "scenarios/examples")
            .flatMap(folder -> ScenarioFiles.under(ROOT.resolve(folder)).stream())
            .flatMap(file -> new ScenarioReader(Settings.defaults()).read(file).stream())
            .toList();

    private Suite() {}

    static Stream<Named<Scenario>> named() {
        return SCENARIOS.stream().map(scenario -> Named.of(pathOf(scenario), scenario));
    }

    static String pathOf(Scenario scenario) {
        return ROOT.relativize(scenario.file()).toString();
    }
}
