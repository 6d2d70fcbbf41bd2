package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.qpsim.config.SettingException;
import io.qpsim.scenarios.internal.explore.BuildDigest;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim}. */
@CommandLine.Command(
        name = "qpsim",
        description = "A simulator of RDMA queue pairs.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT)
public final class Main implements Callable<Integer> {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int OUR_BUG = 70;
    /** What a shell reports of a program that SIGPIPE has ended. */
    static final int PIPE_CLOSED = 141;

    private static final List<Class<?>> COMMANDS = List.of(
            InitCommand.class,
            RunCommand.class,
            ExecCommand.class,
            ExploreCommand.class,
            InspectCommand.class,
            ExplainCommand.class,
            SchemaCommand.class,
            WorkerCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class);

    /** The commands that people wait for most often. Reading the flags of the rest would slow them by a tenth. */
    private static final Map<String, Class<?>> ALONE = Map.of(
            "run",
            RunCommand.class,
            "exec",
            ExecCommand.class,
            "explore",
            ExploreCommand.class,
            "inspect",
            InspectCommand.class);

    static {
        // No flag has these types, and picocli would load each by reflection.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    }

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    private final StandardStreams streams;

    private Main(StandardStreams streams) {
        this.streams = streams;
    }

    public static void main(String[] args) {
        HeadStart.beginFor(List.of(args));
        Heap.watch();
        StandardStreams streams = StandardStreams.ofThisProcess();
        // The log goes this way too, so that a closed pipe is noticed there as well.
        System.setErr(new PrintStream(streams.err(), true, UTF_8));
        System.exit(run(streams, args));
    }

    static int run(StandardStreams streams, String... args) {
        PrintWriter err = new PrintWriter(streams.err(), true, UTF_8);
        int status = run(streams, new PrintWriter(streams.out(), true, UTF_8), err, args);
        Optional<IOException> problem = streams.out().problem();
        if (problem.isPresent() && status != BAD_INPUT) {
            err.println(
                    "qpsim: cannot write to standard output: " + problem.get().getMessage());
            return BAD_INPUT;
        }
        return status;
    }

    /** Returns the exit status. The writers get results and messages; an output named {@code -} is the process's. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        return run(StandardStreams.ofThisProcess(), out, err, args);
    }

    private static int run(StandardStreams streams, PrintWriter out, PrintWriter err, String... args) {
        CommandLine commandLine = new CommandLine(new Main(streams));
        Class<?> alone = args.length == 0 ? null : ALONE.get(args[0]);
        (alone == null ? COMMANDS : List.of(alone)).forEach(commandLine::addSubcommand);
        commandLine
                .setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler((mistake, unused) -> onBadUsage(mistake, err))
                .setExecutionExceptionHandler((thrown, unused, parsed) -> onException(thrown, err));
        addVersion(commandLine);
        addExamples(commandLine.getCommandSpec().usageMessage());
        try {
            return commandLine.execute(args);
        } catch (Error e) {
            return onException(e, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    StandardStreams streams() {
        return streams;
    }

    /** With no command. */
    @Override
    public Integer call() {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        commandLine.usage(commandLine.getOut());
        return PASSED;
    }

    /** In the annotation, picocli would work it out at every start. */
    private static void addVersion(CommandLine command) {
        command.getCommandSpec().versionProvider(new Version());
        command.getSubcommands().values().forEach(Main::addVersion);
    }

    /** In the annotation, every command would inherit them. */
    private static void addExamples(CommandLine.Model.UsageMessageSpec usage) {
        Map<String, String> statuses = new LinkedHashMap<>();
        statuses.put(String.valueOf(PASSED), "all is well");
        statuses.put(String.valueOf(FAILED), "a run failed, or inspect found an error");
        statuses.put(String.valueOf(BAD_INPUT), "bad usage, a mistake in a file, or too little memory");
        statuses.put(String.valueOf(OUR_BUG), "a bug in qpsim");
        statuses.put(String.valueOf(PIPE_CLOSED), "a pipe was closed before the work was done");
        usage.exitCodeListHeading("%nExit status:%n")
                .exitCodeList(statuses)
                .footerHeading("%nExamples:%n")
                .footer(
                        "  qpsim init                                  write scenario.yaml to start from",
                        "  qpsim run scenario.yaml --pcap out.pcapng   run it, and capture its packets",
                        "  qpsim exec ./server './client host1'        run your own programs",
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
        if (ExceptionUtils.indexOfType(thrown, OutputClosed.class) >= 0) {
            return PIPE_CLOSED;
        }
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
            return new String[] {"qpsim " + BuildDigest.versionWithLibraries()};
        }
    }
}
