package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.process.Executable;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.format.ExecReader;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.output.OutputFile;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.scenarios.internal.yaml.Place;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.scenarios.internal.yaml.YamlReader;
import io.qpsim.scenarios.internal.yaml.YamlWriter;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.VerbsException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The scenario that the arguments of {@code qpsim exec} stand for. */
final class ExecScenario {
    /** Results and reproducers are named after it. No such file is opened. */
    static final Path FILE = Path.of("exec");

    static final String FIRST_LINE = "# Saved by qpsim exec, which may replace it while this line is here.";
    private static final Path FAULT = Path.of("--fault");
    private static final Place PLACE = new Place(FILE, 1, 1);

    private final List<String> commands;
    private final List<Yaml> faults;

    private final List<Yaml.Entry> mappings;
    private final int leastHosts;

    ExecScenario(List<String> commands, List<String> faults, Map<String, String> mappings, int leastHosts) {
        this.mappings = mappings.entrySet().stream()
                .map(given -> entry(given.getKey(), mappingOf(given.getKey(), given.getValue())))
                .toList();
        this.leastHosts = leastHosts;
        this.commands = commands;
        this.faults = faults.stream().map(ExecScenario::fault).toList();
    }

    /** Refuses a fault in the words of its flag, and a program that cannot run, before any has started. */
    void check(ScenarioReader reader) {
        for (String command : commands) {
            try {
                Executable.of(Command.of(wordsOf(command)));
            } catch (VerbsException | IllegalArgumentException refusal) {
                throw new InputError("qpsim: cannot run " + Vocabulary.quote(command) + ": "
                        + String.valueOf(refusal.getMessage()).replaceFirst("^E[A-Z]+: ", ""));
            }
        }
        reader.read(FILE, tree(List.of(), List.of(), List.of()));
    }

    String text() {
        return YamlWriter.write(tree(List.of(), List.of(), List.of()));
    }

    /** With what the flags say, and with paths that count from the file. */
    String textAt(Path file, ScenarioReader reader, Inputs inputs, Optional<Long> seed) {
        Path folder = OutputFile.isStream(file) || file.equals(StandardStreams.DASH)
                ? OutputFile.real(Path.of(""))
                : requireNonNull(OutputFile.real(file).getParent());
        UnaryOperator<Path> fromFolder = path -> folder.relativize(OutputFile.real(path));
        List<Yaml.Entry> ofRun = new ArrayList<>();
        if (!reader.transports().isEmpty()) {
            ofRun.add(entry(
                    "transport",
                    new Yaml.Sequence(
                            PLACE,
                            reader.transports().stream()
                                    .map(transport -> word(transport.toString()))
                                    .toList())));
        }
        seed.ifPresent(value -> ofRun.add(entry("seed", word(value.toString()))));
        if (reader.strict()) {
            ofRun.add(entry("strict", word("true")));
        }
        inputs.config()
                .ifPresent(config -> ofRun.add(
                        entry("config", literal(fromFolder.apply(config).toString()))));
        List<Yaml.Entry> ofHost = inputs.profileOf(reader).map(name -> entry("profile", word(name))).stream()
                .toList();
        List<Yaml.Entry> ofStep = Stream.of(fromFolder.apply(Path.of("")).toString())
                .filter(dir -> !dir.isEmpty())
                .map(dir -> entry("dir", literal(ExecReader.escape(dir))))
                .toList();
        return FIRST_LINE + "\n" + YamlWriter.write(tree(ofRun, ofHost, ofStep));
    }

    private Yaml tree(List<Yaml.Entry> ofRun, List<Yaml.Entry> ofHost, List<Yaml.Entry> ofStep) {
        List<Yaml.Entry> hosts = new ArrayList<>();
        for (String command : commands) {
            Yaml exec = mapping(List.of(entry("command", literal(ExecReader.escape(command)))), ofStep);
            hosts.add(entry(
                    "host" + (hosts.size() + 1),
                    mapping(
                            ofHost,
                            List.of(entry(
                                    "steps",
                                    new Yaml.Sequence(
                                            PLACE, List.of(mapping(List.of(entry("exec", exec)), List.of()))))))));
        }
        while (hosts.size() < leastHosts) {
            hosts.add(entry(
                    "host" + (hosts.size() + 1),
                    mapping(ofHost, List.of(entry("steps", new Yaml.Sequence(PLACE, List.of()))))));
        }
        List<Yaml.Entry> all = new ArrayList<>(
                List.of(entry("qpsim", word("1")), entry("name", literal(String.join(", ", commands)))));
        all.addAll(ofRun);
        all.addAll(mappings);
        if (!faults.isEmpty()) {
            all.add(entry("faults", new Yaml.Sequence(PLACE, faults)));
        }
        return mapping(all, List.of(entry("hosts", mapping(hosts, List.of()))));
    }

    private static String[] wordsOf(String command) {
        return Inputs.flag("qpsim", () -> ExecReader.words(command)).toArray(String[]::new);
    }

    /** Its outer braces may be left out. */
    private static Yaml mappingOf(String key, String text) {
        Path flag = Path.of("--" + key);
        String whole = text.strip().startsWith("{") ? text : "{" + text + "}";
        return TextFiles.from(TextFiles.withText(flag, whole), () -> YamlReader.read(flag));
    }

    private static Yaml fault(String text) {
        if (text.isBlank()) {
            throw new InputError("--fault: a fault is needed, such as 'drop: {op: send, nth: 2}'");
        }
        List<Yaml> given = TextFiles.from(TextFiles.withText(FAULT, text), () -> YamlReader.read(FAULT))
                .asList();
        if (given.size() != 1) {
            throw new InputError("--fault: it takes one fault; give the flag once for each");
        }
        return given.get(0);
    }

    private static Yaml mapping(List<Yaml.Entry> some, List<Yaml.Entry> more) {
        return new Yaml.Mapping(
                PLACE, Stream.concat(some.stream(), more.stream()).toList());
    }

    private static Yaml.Entry entry(String key, Yaml value) {
        return new Yaml.Entry(new Yaml.Text(PLACE, key, true), value);
    }

    private static Yaml word(String text) {
        return new Yaml.Text(PLACE, text, true);
    }

    private static Yaml literal(String text) {
        return new Yaml.Text(PLACE, text, false);
    }
}
