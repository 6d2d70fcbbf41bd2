package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.qpsim.config.internal.TextFiles;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.output.OutputFile;
import io.qpsim.scenarios.internal.yaml.Change;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim exec}. It writes its commands as a scenario, and runs or explores that. */
@CommandLine.Command(
        name = "exec",
        description = {
            "Run unmodified programs of libibverbs and librdmacm, each on a host of its own: host1 at 10.0.0.1, host2 at 10.0.0.2, and so on.",
            "With --runs, --for or --chaos it explores."
        },
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  qpsim exec --transport roce 'rping -s -C 3 -V' 'rping -c -a host1 -C 3 -V'",
            "  qpsim exec --fault 'drop: {op: send, nth: 2}' ./server './client host1'",
            "  qpsim exec --transport ib --runs 500 --chaos ./server './client host1'",
            "  qpsim exec ./server 'gdb --args ./client host1'"
        })
final class ExecCommand implements Callable<Integer>, ScenarioSource {
    private static final int MOST_HOSTS = 1024;
    private static final List<String> ONLY_OF_RUN =
            List.of("--concurrent", "--trace", "--layers", "--pcap", "--metrics", "--sweep", "--csv");
    private static final List<String> ONLY_OF_EXPLORE = List.of("--jobs", "--out", "--cluster", "--listen", "--tls");

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Parameters(
            arity = "1..*",
            paramLabel = "COMMAND",
            description = "A program and its arguments, in quotes. No shell reads it.")
    private List<String> commands = new ArrayList<>();

    @CommandLine.Option(
            names = "--fault",
            paramLabel = "FAULT",
            description = "One fault, as a scenario writes it. It may be repeated.")
    private List<String> faults = new ArrayList<>();

    @CommandLine.Option(
            names = "--hosts",
            paramLabel = "N",
            description = "Have this many hosts. Those without a command run what ssh or mpirun starts there.")
    private String hosts = "1";

    @CommandLine.Option(
            names = "--link",
            paramLabel = "LINK",
            description = "The default for each link, as a scenario writes it: 'rate: 25Gbit, mtu: 4200'.")
    private @Nullable String link;

    @CommandLine.Option(
            names = "--network",
            paramLabel = "NETWORK",
            description = "The switches, as a scenario writes them: 'ecn: true, congestion_control: dcqcn'.")
    private @Nullable String network;

    @CommandLine.Option(names = "--save", paramLabel = "FILE", description = "Write the same run as a scenario.")
    private @Nullable Path saved;

    @CommandLine.Mixin
    private Inputs inputs = new Inputs();

    @CommandLine.Mixin
    private Runs runs = new Runs();

    @CommandLine.Mixin
    private Explorations explorations = new Explorations();

    @Override
    public Integer call() {
        CommandLine commandLine = requireNonNull(spec).commandLine();
        boolean explores = explorations.areAskedFor();
        for (String flag : explores ? ONLY_OF_RUN : ONLY_OF_EXPLORE) {
            if (commandLine.getParseResult().hasMatchedOption(flag)) {
                throw new InputError(flag
                        + (explores
                                ? ": this is for one run, but --runs, --for and --chaos explore; give it to 'qpsim run' with a reproducer"
                                : ": this is for exploring; add --runs or --for"));
            }
        }
        ExecScenario scenario = new ExecScenario(
                commands, faults, mappings(), Inputs.flag("--hosts", () -> (int) Units.number(hosts, 1, MOST_HOSTS)));
        return TextFiles.from(
                TextFiles.withText(ExecScenario.FILE, scenario.text()),
                () -> inputs.readingOnce(this, () -> {
                    List<ScenarioReader> readers = inputs.readers();
                    readers.forEach(scenario::check);
                    if (saved != null) {
                        save(scenario, readers, saved, new Outputs(commandLine));
                    }
                    return explores ? explorations.explore(inputs, this, runs.shared()) : runs.run(inputs, this, false);
                }));
    }

    @Override
    public Found read(ScenarioReader reader, Function<Path, List<Path>> filesOf, List<Change> changes) {
        return new Found(reader.read(ExecScenario.FILE, changes), List.of());
    }

    @Override
    public List<Path> paths() {
        return List.of();
    }

    @Override
    public List<String> execArguments() {
        return Stream.of(
                        hosts.equals("1") ? Stream.<String>empty() : Stream.of("--hosts", hosts),
                        mappings().entrySet().stream()
                                .flatMap(given -> Stream.of("--" + given.getKey(), given.getValue())),
                        faults.stream().flatMap(fault -> Stream.of("--fault", fault)),
                        commands.stream())
                .flatMap(words -> words)
                .toList();
    }

    /** The keys of the scenario that flags give whole. */
    private Map<String, String> mappings() {
        Map<String, String> given = new LinkedHashMap<>();
        Optional.ofNullable(link).ifPresent(text -> given.put("link", text));
        Optional.ofNullable(network).ifPresent(text -> given.put("network", text));
        return given;
    }

    private void save(ExecScenario scenario, List<ScenarioReader> readers, Path file, Outputs outputs) {
        if (readers.size() > 1) {
            throw new InputError("--save: a scenario names one profile for each host; give --profile one");
        }
        if (inputs.config().equals(Optional.of(StandardStreams.DASH))) {
            throw new InputError("--save: a scenario cannot name standard input as its config; give --config a file");
        }
        String text = scenario.textAt(file, readers.get(0), inputs, runs.seed());
        if (runs.files().anyMatch(other -> OutputFile.real(other).equals(OutputFile.real(file)))) {
            throw new InputError("--save " + file + ": another flag writes there too; name a file for each");
        }
        outputs.claim(OutputKind.SCENARIO, file, inputs.files());
        outputs.write(file, stream -> stream.write(text.getBytes(UTF_8)));
    }
}
