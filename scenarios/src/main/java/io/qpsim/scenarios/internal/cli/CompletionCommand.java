package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;

/** {@code qpsim completion}. */
@CommandLine.Command(
        name = "completion",
        description = "Print a script that completes commands in bash and zsh.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  source <(qpsim completion)",
            "  qpsim completion > ~/.qpsim-completion    to source from .bashrc or .zshrc"
        })
final class CompletionCommand implements Callable<Integer> {
    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @Override
    public Integer call() {
        CommandLine.Model.CommandSpec root = requireNonNull(spec).root();
        spec.commandLine().getOut().print(AutoComplete.bash(root.name(), root.commandLine()));
        return Main.PASSED;
    }
}
