package io.qpsim.scenarios.internal.cli;

import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.Change;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine;

/** The scenario files that a command names. */
final class ScenarioPaths implements ScenarioSource {
    @CommandLine.Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A scenario file, a folder of them, or - for standard input.")
    private List<Path> paths = new ArrayList<>();

    @CommandLine.Option(
            names = "--allow-exec",
            description = "Let the scenarios run programs, with exec steps. Only for files that you trust.")
    private boolean allowsExec;

    /** Reports the first mistake of every file that has one. */
    @Override
    public List<Scenario> read(ScenarioReader reader, Function<Path, List<Path>> filesOf, List<Change> changes) {
        List<Scenario> scenarios = new ArrayList<>();
        List<String> mistakes = new ArrayList<>();
        for (Path file : paths.stream()
                .flatMap(path -> path.equals(StandardStreams.DASH) ? Stream.of(path) : filesOf.apply(path).stream())
                .toList()) {
            try {
                for (Scenario scenario : reader.read(file, changes)) {
                    if (!allowsExec) {
                        scenario.refuseIfItExecs("add --allow-exec");
                    }
                    scenarios.add(scenario);
                }
            } catch (InputError e) {
                mistakes.add(String.valueOf(e.getMessage()));
            }
        }
        if (!mistakes.isEmpty()) {
            throw new InputError(String.join(System.lineSeparator(), mistakes));
        }
        return scenarios;
    }

    @Override
    public List<Path> paths() {
        return paths;
    }

    @Override
    public List<String> execArguments() {
        return List.of();
    }
}
