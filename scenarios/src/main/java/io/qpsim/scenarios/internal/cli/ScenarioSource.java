package io.qpsim.scenarios.internal.cli;

import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.Change;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Where a command's scenarios come from. */
interface ScenarioSource {
    /** What can be run, and the files in folders that cannot. */
    record Found(List<Scenario> scenarios, List<BadFile> badFiles) {}

    /** {@code filesOf} gives the files that a path stands for. */
    Found read(ScenarioReader reader, Function<Path, List<Path>> filesOf, List<Change> changes);

    /** The paths that the user has named. */
    List<Path> paths();

    /** The arguments of the {@code qpsim exec} that they stand for. None if they are files. */
    List<String> execArguments();
}
