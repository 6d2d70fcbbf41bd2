package io.qpsim.scenarios.internal.cli;

import static java.util.stream.Collectors.joining;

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

    /**
     * Reports the first mistake of every file that has one. If the user has named such a file, nothing runs, because
     * the command itself may be wrong.
     */
    @Override
    public Found read(ScenarioReader reader, Function<Path, List<Path>> filesOf, List<Change> changes) {
        List<Scenario> scenarios = new ArrayList<>();
        List<BadFile> badFiles = new ArrayList<>();
        for (Path file : paths.stream()
                .flatMap(path -> path.equals(StandardStreams.DASH) ? Stream.of(path) : filesOf.apply(path).stream())
                .toList()) {
            try {
                List<Scenario> ofFile = reader.read(file, changes);
                if (!allowsExec) {
                    ofFile.forEach(scenario -> scenario.refuseIfItExecs("add --allow-exec"));
                }
                scenarios.addAll(ofFile);
            } catch (InputError e) {
                badFiles.add(new BadFile(file, String.valueOf(e.getMessage())));
            }
        }
        if (badFiles.stream().anyMatch(bad -> paths.contains(bad.file()))) {
            throw new InputError(badFiles.stream().map(BadFile::message).collect(joining(System.lineSeparator())));
        }
        return new Found(scenarios, badFiles);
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
