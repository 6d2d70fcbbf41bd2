package io.qpsim.scenarios.internal.explore;

import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.scenarios.internal.yaml.YamlReader;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** Explores one scenario on one transport. */
public final class Explorer {
    /** One group of failures: the first seed that showed it, and the smallest scenario that still does. */
    public record Find(long seed, long runs, Failure failure, Reproducer reproducer, List<Fault> chaos) {}

    /** The runs that passed with one kind of finding, and what the first of them showed. */
    public record Noticed(String kind, long seed, long runs, String message) {}

    /**
     * See {@link Search} for what was excused and skipped.
     *
     * @param parting where two runs of one seed part, if its programs do not replay
     */
    public record Report(
            Scenario scenario,
            long firstSeed,
            long runs,
            long distinctTraces,
            boolean refusedChaos,
            Map<String, Long> excused,
            Optional<Trial> mostSkipped,
            Optional<String> parting,
            List<Noticed> findings,
            List<Find> finds) {}

    private final Scenario scenario;
    private final ScenarioSubject subject;
    private final boolean refusedChaos;

    /** Steps are read again as they run, and so is each shrunk scenario, but the files that they name are not. */
    private final TextFiles.Source files = TextFiles.keptIn(new ConcurrentHashMap<>());

    public Explorer(ScenarioReader reader, Scenario scenario, Optional<Path> config, boolean chaos) {
        this.scenario = scenario;
        refusedChaos = chaos && !scenario.takesChaos();
        subject = TextFiles.from(files, () -> subjectOf(reader, scenario, config, chaos));
    }

    private static ScenarioSubject subjectOf(
            ScenarioReader reader, Scenario scenario, Optional<Path> config, boolean chaos) {
        Yaml root = YamlReader.read(scenario.file());
        Yaml tree = Standalone.of(
                scenario, root, defaultProfile(reader, scenario, root).name(), config);
        return new ScenarioSubject(
                new ScenarioReader(
                        reader.settings(), reader.settings().defaultProfile(), List.of(scenario.transport())),
                scenario.file(),
                tree,
                chaos);
    }

    /** A scenario's own config takes the place of {@code --config}, and may have another default. */
    private static Profile defaultProfile(ScenarioReader reader, Scenario scenario, Yaml root) {
        Profile given = reader.defaultProfile();
        if (!(Trees.get(root, "config").orElse(root) instanceof Yaml.Text path)) {
            return given;
        }
        Settings own = Settings.load(scenario.file().resolveSibling(path.text()));
        if (given.equals(reader.settings().defaultProfile())) {
            return own.defaultProfile();
        }
        if (!defines(own, given)) {
            throw path.error(
                    "config: the profile " + given.name()
                            + " of --profile is missing from this file or differs in it, and a reproducer names only this file; leave out --profile, and give the hosts a profile key");
        }
        return given;
    }

    private static boolean defines(Settings settings, Profile profile) {
        try {
            return settings.profile(profile.name()).equals(profile);
        } catch (SettingException unknown) {
            return false;
        }
    }

    public Trial trial(long seed) {
        return TextFiles.from(files, () -> subject.trial(seed));
    }

    /**
     * Runs consecutive seeds, and shrinks the first failure of each group.
     *
     * @param goOn is asked often, with the number of runs so far
     * @param patient false gives up on seeds that are still running, and leaves what is found as it is
     */
    public Report explore(
            SeedRunner runner, long firstSeed, long mostRuns, LongPredicate goOn, BooleanSupplier patient) {
        Search search = new Search(runner, firstSeed, mostRuns, goOn, patient);
        Optional<String> parting = TextFiles.from(
                files,
                () -> LongStream.concat(
                                search.groups().stream().mapToLong(Search.Group::seed), LongStream.of(firstSeed))
                        .distinct()
                        .takeWhile(seed -> patient.getAsBoolean())
                        .mapToObj(subject::whereRunsPart)
                        .flatMap(Optional::stream)
                        .findFirst()
                        .filter(unused -> patient.getAsBoolean()));
        List<Find> finds = search.groups().stream()
                .map(group -> TextFiles.from(
                        files,
                        () -> findOf(
                                group,
                                search.passingSeed(),
                                () -> parting.isEmpty() && patient.getAsBoolean(),
                                patient)))
                .flatMap(Optional::stream)
                .toList();
        return new Report(
                scenario,
                firstSeed,
                search.runs(),
                search.distinctTraces(),
                refusedChaos,
                search.excused(),
                search.mostSkipped(),
                parting,
                search.findings().entrySet().stream()
                        .map(kind -> noticed(kind.getKey(), kind.getValue()))
                        .toList(),
                finds);
    }

    /** A trial holds only the kinds, so that a batch fits a frame. So the seed is run again for the words. */
    private Noticed noticed(HostEvent.Finding.Kind kind, Search.Group group) {
        String message = TextFiles.from(files, () -> subject.run(subject.choicesOf(group.seed()))).findings().stream()
                .filter(finding -> Outcome.kindOf(finding) == kind)
                .map(finding -> "at " + finding)
                .findFirst()
                .orElse("but not when it was run again");
        return new Noticed(kind.name().toLowerCase(Locale.ROOT), group.seed(), group.runs(), message);
    }

    private Optional<Find> findOf(
            Search.Group group, OptionalLong passingSeed, BooleanSupplier shrinks, BooleanSupplier patient) {
        try {
            return Optional.of(shrink(group, passingSeed, shrinks));
        } catch (DoesNotReplay elusive) {
            if (scenario.commands().isEmpty()) {
                throw elusive;
            }
            // Ctrl-C also kills a program that is just being started.
            if (!patient.getAsBoolean()) {
                return Optional.empty();
            }
            Failure failure =
                    new Failure(Failure.Kind.EXPECTATION, null, null, "exec", String.valueOf(elusive.getMessage()));
            return Optional.of(new Find(
                    group.seed(),
                    group.runs(),
                    failure,
                    subject.portable(subject.choicesOf(group.seed()), failure),
                    List.of()));
        }
    }

    private Find shrink(Search.Group group, OptionalLong passingSeed, BooleanSupplier patient) {
        Shrinker<ScenarioSubject, Failure> shrunk = new Shrinker<>(subject, group.seed(), passingSeed, patient);
        return new Find(
                group.seed(),
                group.runs(),
                shrunk.failure(),
                shrunk.subject().portable(shrunk.choices(), shrunk.failure()),
                shrunk.choices().chaos().stream().map(ChaosFault::toFault).toList());
    }

    public Path save(Find find, Path folder) {
        return find.reproducer().save(folder, scenario, find.seed());
    }
}
