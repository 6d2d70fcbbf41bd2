package io.qpsim.scenarios.internal.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim explore}. */
@CommandLine.Command(
        name = "explore",
        description = "Run scenarios under many seeds, and shrink what fails.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  qpsim explore race.yaml",
            "  qpsim explore scenarios --chaos --for 30s --report finds.html",
            "  qpsim explore scenarios --seed $(date +%%Y%%m%%d)000000 --junit results.xml",
            "  qpsim explore race.yaml --runs 1000000 --cluster"
        },
        sortOptions = false)
final class ExploreCommand implements Callable<Integer> {

    @CommandLine.Mixin
    private ScenarioPaths paths = new ScenarioPaths();

    @CommandLine.Mixin
    private Inputs inputs = new Inputs();

    @CommandLine.Mixin
    private Explorations explorations = new Explorations();

    @CommandLine.Option(names = "--json", description = "Print one JSON object for each file and transport.")
    private boolean json;

    @CommandLine.Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write one HTML page with the ladder diagram of each reproducer.")
    private @Nullable Path page;

    @CommandLine.Option(
            names = "--junit",
            paramLabel = "FILE",
            description = "Write JUnit XML, with a test for each file and transport.")
    private @Nullable Path junit;

    @CommandLine.Option(
            names = "--seed",
            paramLabel = "N",
            description = "Start from this seed in place of 1, so that each night can try new ones.")
    private @Nullable String seed;

    @CommandLine.Mixin
    private LogOptions log = new LogOptions();

    @Override
    public Integer call() {
        return inputs.readingOnce(
                paths,
                () -> explorations.explore(
                        inputs, paths, new Explorations.Shared(Runs.seedOf(seed), json, page, junit, log)));
    }
}
