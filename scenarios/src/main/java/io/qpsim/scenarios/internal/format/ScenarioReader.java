package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.ONLY;

import io.qpsim.codes.Rule;
import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Rules;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.yaml.Change;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.scenarios.internal.yaml.YamlReader;
import io.qpsim.verbs.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads scenario files.
 *
 * @param transports those to run on in place of the file's own; empty for the file's
 * @param live whether they are to run against real peers
 * @param strict whether a finding fails them, whatever they say
 */
public record ScenarioReader(
        Settings settings, Profile defaultProfile, List<Transport> transports, boolean live, boolean strict) {
    private static final Key<String> VERSION = Key.of(
                    "qpsim", "The format version: 1.", new Shape.Matching("the format version, 1", "1(\\.0)?"))
            .required();
    private static final Key<String> TITLE = Values.NAME.key("name", "What the scenario shows, in one sentence.");
    private static final Value<Rule> RULE = Value.words("rule", "rule", Rules.all(), Rule::id);
    private static final Key<String> COVERS = new Value<String>(
                    new Shape.Either(RULE.shape(), Values.CAUSE.shape()),
                    id -> id.contains("/")
                            ? Values.CAUSE.parse(id)
                            : RULE.parse(id).id())
            .key("covers", "The ids of the rules that it tests, or Terminate causes.")
            .list();
    private static final Key<Transport> TRANSPORT = Values.TRANSPORT
            .key("transport", "The transport (iwarp), or a list for one run on each.")
            .list();
    private static final Key<Long> SEED = Values.BITS.key("seed", "The source of every random choice (1).");
    private static final Key<Simulation.Strategy> STRATEGY = Value.words(
                    "strategy", "strategy", Simulation.Strategy.values())
            .key("strategy", "How the seed orders messages (uniform).");
    private static final Key<Duration> JITTER =
            Values.TIME.key("jitter", "How much the seed may add to each packet's latency (0).");
    private static final Key<Duration> DMA_DELAY = Values.TIME.key(
            "dma_delay", "How long after its post the seed may have a Send's or a Write's buffer read (0).");
    private static final Key<Boolean> CHAOS = Values.FLAG.key(
            "chaos", "With false, explore --chaos adds none: the scenario counts on when packets come.");
    private static final Key<String> CONFIG =
            Values.TEXT.key("config", "A file of settings and profiles, in place of --config.");
    private static final Key<String> LINK = Key.of("link", "The default for each link.", LinkReader.FORM);
    private static final Key<String> HOSTS = Key.of(
                    "hosts", "Each host by its name.", new Shape.MapOf(Form.of(), "", HostReader.FORM))
            .required();
    private static final Key<String> FAULTS = Key.of(
            "faults",
            "What goes wrong from the start.",
            new Shape.ListOf(new Shape.Named("fault", new Shape.Choice(FaultReader.KEYS, ONLY))));
    private static final Key<String> EXPECT = Key.of("expect", "Checks on the whole run.", ExpectReader.FORM);
    private static final Key<Duration> TIME_LIMIT =
            Values.TIME.key("time_limit", "In virtual time (30min); in a live run, in real time (30s).");
    private static final Key<String> UNOBSERVED_ERRORS = Value.words(
                    "unobserved_errors", "choice", new String[] {"fail", "ignore"})
            .key("unobserved_errors", "What to do if a connection fails and no expectation sees it (fail).");

    private static final Key<Boolean> STRICT =
            Values.FLAG.key("strict", "With true, a finding fails the run, as with --strict.");

    /** The whole format. */
    public static final Form FORM = Form.of(
                    VERSION, TITLE, COVERS, TRANSPORT, SEED, STRATEGY, JITTER, DMA_DELAY, CHAOS, CONFIG, LINK)
            .and(
                    NetworkReader.NETWORK,
                    HOSTS,
                    FAULTS,
                    EXPECT,
                    TIME_LIMIT,
                    UNOBSERVED_ERRORS,
                    STRICT,
                    ReproducesKey.KEY);

    public ScenarioReader(Settings settings) {
        this(settings, settings.defaultProfile(), List.of());
    }

    public ScenarioReader(Settings settings, Profile defaultProfile, List<Transport> transports) {
        this(settings, defaultProfile, transports, false, false);
    }

    public ScenarioReader forLiveRuns() {
        return new ScenarioReader(settings, defaultProfile, transports, true, strict);
    }

    /**
     * One scenario for each transport.
     *
     * @throws InputError with the file, line and column of the first mistake
     */
    public List<Scenario> read(Path file) {
        return read(file, List.of());
    }

    /** The same, with some values changed. */
    public List<Scenario> read(Path file, List<Change> changes) {
        try {
            Yaml root = YamlReader.read(file);
            for (Change change : changes) {
                root = change.applyTo(root);
            }
            return read(file, root);
        } catch (SettingException e) {
            throw new InputError(String.valueOf(e.getMessage()));
        }
    }

    /** The same for a tree. Paths in it count from the file's folder. */
    public List<Scenario> read(Path file, Yaml root) {
        checkVersion(root);
        Keys keys = new Keys(root, new Scope(Transport.IWARP, new Symbols(live, true)), "a scenario", FORM);
        keys.node(VERSION);
        List<Transport> own = keys.each(TRANSPORT);
        if (own.isEmpty() && keys.has(TRANSPORT)) {
            throw keys.error(TRANSPORT, "a value is needed; name iwarp, roce or ib, or leave the key out for iwarp");
        }
        List<Transport> chosen = !transports.isEmpty() ? transports : own.isEmpty() ? List.of(Transport.IWARP) : own;
        if (live && chosen.contains(Transport.IB)) {
            throw keys.error(
                    TRANSPORT,
                    "'ib' cannot run live, because no socket carries it; use roce or iwarp, here or with --transport");
        }
        ScenarioReader configured = keys.optional(CONFIG, path -> Settings.load(file.resolveSibling(path)))
                .map(loaded -> new ScenarioReader(
                        loaded,
                        defaultProfile.equals(settings.defaultProfile()) ? loaded.defaultProfile() : defaultProfile,
                        transports,
                        live,
                        strict))
                .orElse(this);
        List<Scenario> scenarios = new ArrayList<>();
        for (Transport transport : chosen.stream().distinct().toList()) {
            Scope scope = new Scope(
                    transport, new Symbols(live, transports.isEmpty() && !isReproducer(file, keys, transport)));
            scenarios.add(configured.read(file, new Keys(root, scope, "a scenario", FORM)));
        }
        return scenarios;
    }

    /** Exploring has written its transport, which a flag may have chosen. One without the key is known by its name. */
    private static boolean isReproducer(Path file, Keys keys, Transport transport) {
        return keys.has(ReproducesKey.KEY)
                || (keys.has(STRATEGY)
                        && keys.optional(SEED)
                                .filter(seed ->
                                        file.toString().matches("(?s).+-" + transport + "-" + seed + "(-\\d+)?\\.yaml"))
                                .isPresent());
    }

    /** Before the other keys, which a later version may have more of. */
    private static void checkVersion(Yaml root) {
        for (Yaml.Entry entry : root.asEntries("a scenario")) {
            if (entry.name().equals(VERSION.name())
                    && !(entry.value() instanceof Yaml.Text version
                            && version.text().strip().matches("1(\\.0)?"))) {
                throw entry.value()
                        .error("qpsim: unknown format version "
                                + (entry.value() instanceof Yaml.Text version ? Vocabulary.quote(version.text()) : "")
                                + "; this qpsim reads version 1");
            }
        }
    }

    private Scenario read(Path file, Keys keys) {
        Scope scope = keys.scope;

        LinkSettings link = LinkReader.read(keys.under(LINK), settings.link());
        scope.symbols().network = NetworkReader.read(keys, link);
        List<Scenario.HostPlan> hosts = new HostReader(scope, settings, defaultProfile, link).read(keys.node(HOSTS));
        TopologyReader.checkNames(keys.under(NetworkReader.NETWORK));

        Scenario scenario = new Scenario(
                file,
                keys.getOr(TITLE, String.valueOf(file.getFileName())),
                keys.each(COVERS),
                scope.transport(),
                live,
                keys.getOr(SEED, 1L),
                keys.getOr(STRATEGY, Simulation.Strategy.UNIFORM),
                keys.getOr(JITTER, Duration.ZERO),
                keys.getOr(DMA_DELAY, Duration.ZERO),
                keys.getOr(CHAOS, true),
                link,
                scope.symbols().network,
                keys.getOr(TIME_LIMIT, live ? settings.liveTimeLimit() : settings.timeLimit()),
                hosts,
                keys.items(FAULTS).stream()
                        .flatMap(item -> FaultReader.read(item, scope).stream())
                        .toList(),
                ExpectReader.read(keys.under(EXPECT)),
                keys.getOr(UNOBSERVED_ERRORS, "fail").equals("ignore"),
                strict || keys.getOr(STRICT, false),
                scope.symbols().leftOut(),
                scope.symbols().commands(),
                ReproducesKey.read(keys));
        scope.symbols().enter(Symbols.Phase.RUNNING);
        return scenario;
    }
}
