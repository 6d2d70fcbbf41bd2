package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.config.SettingException;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;

/** {@code qpsim}. */
@CommandLine.Command(
        name = "qpsim",
        description = "A simulator of RDMA queue pairs.",
        subcommands = {
            RunCommand.class,
            ExploreCommand.class,
            InspectCommand.class,
            SchemaCommand.class,
            WorkerCommand.class,
            CommandLine.HelpCommand.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = CommandLine.ScopeType.INHERIT)
public final class Main {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int OUR_BUG = 70;

    private static final List<String> UNBUILT = List.of("explain", "init", "--report", "--trace");

    private Main() {}

    public static void main(String[] args) {
        System.exit(run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), args));
    }

    /** Returns the exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        CommandLine commandLine = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler((mistake, unused) -> onBadUsage(mistake, err))
                .setExecutionExceptionHandler((thrown, unused, parsed) -> onException(thrown, err));
        try {
            return commandLine.execute(args);
        } catch (OutOfMemoryError e) {
            return onException(e, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static int onBadUsage(CommandLine.ParameterException mistake, PrintWriter err) {
        List<String> unmatched =
                mistake instanceof CommandLine.UnmatchedArgumentException unknown ? unknown.getUnmatched() : List.of();
        Optional<String> unbuilt = unmatched.stream()
                .map(word -> word.replaceFirst("=.*", ""))
                .filter(UNBUILT::contains)
                .findFirst();
        err.println("qpsim: "
                + unbuilt.map(word -> "'" + word + "' is not built yet").orElse(mistake.getMessage()));
        if (unbuilt.isEmpty()) {
            CommandLine.UnmatchedArgumentException.printSuggestions(mistake, err);
        }
        err.println("See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return BAD_INPUT;
    }

    private static int onException(Throwable thrown, PrintWriter err) {
        if (thrown instanceof InputError || thrown instanceof SettingException) {
            err.println(thrown.getMessage());
            return BAD_INPUT;
        }
        if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
            err.println("qpsim: out of memory; give Java more with JAVA_OPTS=-Xmx4g");
        } else {
            err.println("qpsim: this is a bug in qpsim; please report it with the scenario and the seed.");
            thrown.printStackTrace(err);
        }
        return OUR_BUG;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "qpsim " + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
