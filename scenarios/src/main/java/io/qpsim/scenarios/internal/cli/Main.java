package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.config.SettingException;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim}. */
@CommandLine.Command(
        name = "qpsim",
        description = "A simulator of RDMA queue pairs.",
        subcommands = {
            InitCommand.class,
            RunCommand.class,
            ExploreCommand.class,
            InspectCommand.class,
            ExplainCommand.class,
            SchemaCommand.class,
            WorkerCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = CommandLine.ScopeType.INHERIT)
public final class Main implements Callable<Integer> {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int OUR_BUG = 70;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    private Main() {}

    public static void main(String[] args) {
        Heap.watch();
        StandardOutput out = new StandardOutput();
        PrintWriter err = new PrintWriter(System.err, true, UTF_8);
        int status = run(new PrintWriter(out, true, UTF_8), err, args);
        out.problem().ifPresent(why -> err.println("qpsim: cannot write to standard output: " + why));
        System.exit(out.problem().isPresent() ? BAD_INPUT : status);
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
        addExamples(commandLine.getCommandSpec().usageMessage());
        try {
            return commandLine.execute(args);
        } catch (OutOfMemoryError e) {
            return onException(e, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** With no command. */
    @Override
    public Integer call() {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        commandLine.usage(commandLine.getOut());
        return PASSED;
    }

    /** In the annotation, every command would inherit them. */
    private static void addExamples(CommandLine.Model.UsageMessageSpec usage) {
        Map<String, String> statuses = new LinkedHashMap<>();
        statuses.put(String.valueOf(PASSED), "all is well");
        statuses.put(String.valueOf(FAILED), "a run failed, or inspect found an error");
        statuses.put(String.valueOf(BAD_INPUT), "bad usage, a mistake in a file, or too little memory");
        statuses.put(String.valueOf(OUR_BUG), "a bug in qpsim");
        usage.exitCodeListHeading("%nExit status:%n")
                .exitCodeList(statuses)
                .footerHeading("%nExamples:%n")
                .footer(
                        "  qpsim init                                  write scenario.yaml to start from",
                        "  qpsim run scenario.yaml --pcap out.pcapng   run it, and capture its packets",
                        "  qpsim explore scenario.yaml                 hunt for races under many seeds",
                        "  qpsim inspect out.pcapng                    explain and check a capture",
                        "  qpsim explain RETRY_EXC_ERR                 look up an error",
                        "  qpsim run --help                            see a command's options");
    }

    private static int onBadUsage(CommandLine.ParameterException mistake, PrintWriter err) {
        print("qpsim: " + mistake.getMessage(), err);
        CommandLine.UnmatchedArgumentException.printSuggestions(mistake, err);
        err.println("See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return BAD_INPUT;
    }

    static int onException(Throwable thrown, PrintWriter err) {
        if (ExceptionUtils.indexOfType(thrown, OutOfMemoryError.class) >= 0) {
            err.println("qpsim: " + Heap.advice());
            return BAD_INPUT;
        }
        if (thrown instanceof InputError || thrown instanceof SettingException) {
            print(String.valueOf(thrown.getMessage()), err);
            return BAD_INPUT;
        }
        err.println("qpsim: this is a bug in qpsim; please report it with the scenario and the seed.");
        print(ExceptionUtils.getStackTrace(thrown), err);
        return OUR_BUG;
    }

    /** Messages quote what the user gave us. */
    private static void print(String message, PrintWriter err) {
        message.lines().map(TextReport::printable).forEach(err::println);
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
