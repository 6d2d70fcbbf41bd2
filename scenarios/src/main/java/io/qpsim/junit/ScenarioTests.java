package io.qpsim.junit;

import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.qpsim.config.Settings;
import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.scenarios.internal.explore.Replay;
import io.qpsim.scenarios.internal.format.ScenarioFiles;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.FailureText;
import io.qpsim.scenarios.internal.run.Programs;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.testing.Evidence;
import io.qpsim.scenarios.internal.testing.Selection;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Turns scenario files into tests, for a {@code @TestFactory} method to return. */
public final class ScenarioTests {
    private ScenarioTests() {}

    /**
     * One test for each transport of a file, or of each file in a folder, with the file's own seed. A file that cannot
     * be read gives one test, which fails. A reproducer that another version of qpsim saved is searched for its
     * failure, as by {@code qpsim run}; if it passes, its test says so on standard output. A file with an {@code
     * exec} step fails unless {@code -Dqpsim.allowExec=true} is given.
     */
    public static Stream<DynamicTest> in(Path path) {
        return ScenarioFiles.under(path).stream().flatMap(ScenarioTests::of);
    }

    private static Stream<DynamicTest> of(Path file) {
        ScenarioReader reader = new ScenarioReader(Settings.defaults());
        try {
            return reader.read(file).stream()
                    .map(scenario -> dynamicTest(
                            scenario.name() + " [" + scenario.transport() + "]",
                            file.toUri(),
                            () -> run(reader, scenario)));
        } catch (InputError unreadable) {
            return Stream.of(dynamicTest(file.toString(), file.toUri(), () -> {
                throw new AssertionError(unreadable.getMessage());
            }));
        }
    }

    private static void run(ScenarioReader reader, Scenario scenario) {
        Selection selection = Selection.ofSystem();
        assumeTrue(selection.takes(scenario.transport()), selection::whyNot);
        Selection.refuseUnlessAllowed(scenario);
        Replay replay = selection
                .seed()
                .map(seed -> Replay.withoutSearch(scenario, seed))
                .orElseGet(() -> Replay.of(reader, scenario, () -> {}));
        Evidence evidence = new Evidence(scenario.transport());
        Result result =
                replay.run(Result.Flags.NONE, Programs.Terminal.NONE, simulation -> simulation.observe(evidence));
        result.failure().ifPresent(failure -> {
            String text = Line.plain(FailureText.of(result));
            String name = nameOf(scenario.file()) + "-" + scenario.transport() + "-" + result.seed();
            throw new AssertionError(text + "\n" + evidence.save(name, result.seed(), text));
        });
        result.describeSearch().ifPresent(text -> System.out.println(Line.printable(scenario.file() + ": " + text)));
    }

    /** Files in different folders may share a name. */
    private static String nameOf(Path file) {
        return "%08x-%s".formatted(file.toString().hashCode(), file.getFileName());
    }
}
