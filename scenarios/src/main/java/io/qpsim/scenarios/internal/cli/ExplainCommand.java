package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;

import io.qpsim.scenarios.internal.explain.Explanations;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim explain}. */
@CommandLine.Command(
        name = "explain",
        description = {
            "Say what an error, an event, a message or a rule means.",
            "It gives the usual causes and cures, and a bundled scenario that shows the thing. With no WORD, it lists"
                    + " every name."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  qpsim explain retry_exc_err     a name, in any case, with or without IBV_WC_",
            "  qpsim explain 12                every code that has this number",
            "  qpsim explain reason 8          one kind of code: also status, event or nak",
            "  qpsim explain 1/2/02            a Terminate's cause",
            "  qpsim explain 12 02 c0 00       a Terminate's payload, segment or FPDU",
            "  qpsim explain DDP-16            a rule, a race such as L3, or an invariant"
        })
final class ExplainCommand implements Callable<Integer> {
    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Parameters(
            paramLabel = "WORD",
            completionCandidates = Names.class,
            description = "A name, a number in decimal or hex, a cause, or a Terminate in hex.")
    private List<String> words = new ArrayList<>();

    @Override
    public Integer call() {
        String typed = String.join(" ", words);
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        (typed.isBlank() ? Explanations.index() : Explanations.of(typed, bundledScenarios()))
                .lines()
                .map(TextReport::printable)
                .forEach(out::println);
        return Main.PASSED;
    }

    /** From the working directory, if they are below it. */
    private static Path bundledScenarios() {
        Path here = Path.of("").toAbsolutePath();
        Path folder = here.resolve(System.getProperty("qpsim.home", ""))
                .resolve("scenarios")
                .normalize();
        return folder.startsWith(here) ? here.relativize(folder) : folder;
    }

    /** Every command makes one of these, so it reads nothing until it is asked. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Explanations.names().iterator();
        }
    }
}
