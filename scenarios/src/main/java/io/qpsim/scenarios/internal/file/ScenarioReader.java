package io.qpsim.scenarios.internal.file;

import io.qpsim.codes.Rule;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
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
 */
public record ScenarioReader(Settings settings, Profile defaultProfile, List<Transport> transports, boolean live) {
    private static final String KEYS =
            "qpsim name covers transport seed strategy jitter config link hosts faults expect time_limit unobserved_errors";
    private static final Vocabulary<Rule> RULES = Vocabulary.of("rule", Rule.all(), Rule::id);
    private static final Vocabulary<Simulation.Strategy> STRATEGIES =
            Vocabulary.of("strategy", Simulation.Strategy.values());
    private static final Vocabulary<String> UNOBSERVED = Vocabulary.of("choice", new String[] {"fail", "ignore"});

    public ScenarioReader(Settings settings) {
        this(settings, settings.defaultProfile(), List.of());
    }

    public ScenarioReader(Settings settings, Profile defaultProfile, List<Transport> transports) {
        this(settings, defaultProfile, transports, false);
    }

    public ScenarioReader forLiveRuns() {
        return new ScenarioReader(settings, defaultProfile, transports, true);
    }

    /**
     * One scenario for each transport.
     *
     * @throws InputError with the file, line and column of the first mistake
     */
    public List<Scenario> read(Path file) {
        try {
            return read(file, YamlReader.read(file));
        } catch (SettingException e) {
            throw new InputError(String.valueOf(e.getMessage()));
        }
    }

    /** The same for a tree. Paths in it count from the file's folder. */
    public List<Scenario> read(Path file, Yaml root) {
        checkVersion(root);
        Keys keys = new Keys(root, new Scope(Transport.IWARP, new Symbols(live)), "a scenario", KEYS);
        keys.node("qpsim");
        List<Transport> own = keys.each("transport", Words.TRANSPORTS::parse);
        List<Transport> chosen = !transports.isEmpty() ? transports : own.isEmpty() ? List.of(Transport.IWARP) : own;
        if (live && chosen.contains(Transport.IB)) {
            throw keys.error(
                    "transport",
                    "'ib' cannot run live, because no socket carries it; use roce or iwarp, here or with --transport");
        }
        ScenarioReader configured = keys.optional("config", path -> Settings.load(file.resolveSibling(path)))
                .map(loaded -> new ScenarioReader(
                        loaded,
                        defaultProfile.equals(settings.defaultProfile()) ? loaded.defaultProfile() : defaultProfile,
                        transports,
                        live))
                .orElse(this);
        List<Scenario> scenarios = new ArrayList<>();
        for (Transport transport : chosen.stream().distinct().toList()) {
            Scope scope = new Scope(transport, new Symbols(live));
            scenarios.add(configured.read(file, new Keys(root, scope, "a scenario", KEYS)));
        }
        return scenarios;
    }

    /** Before the other keys, which a later version may have more of. */
    private static void checkVersion(Yaml root) {
        for (Yaml.Entry entry : root.asEntries("a scenario")) {
            if (Words.fold(entry.key().text()).equals("qpsim")
                    && !(entry.value() instanceof Yaml.Text version
                            && version.text().strip().matches("1(\\.0)?"))) {
                throw entry.value()
                        .place()
                        .error("qpsim: unknown format version "
                                + (entry.value() instanceof Yaml.Text version ? Vocabulary.quote(version.text()) : "")
                                + "; this qpsim reads version 1");
            }
        }
    }

    private Scenario read(Path file, Keys keys) {
        Scope scope = keys.scope;

        List<Scenario.HostPlan> hosts = new HostReader(scope, settings, defaultProfile).read(keys.node("hosts"));
        Yaml nothing = new Yaml.Text(keys.node("hosts").place(), "", true);
        Scenario scenario = new Scenario(
                file,
                keys.optional("name", String::strip).orElse(String.valueOf(file.getFileName())),
                keys.each(
                        "covers",
                        id -> id.contains("/")
                                ? TerminateCause.parse(id).toString()
                                : RULES.parse(id).id()),
                scope.transport(),
                live,
                keys.optional("seed", Units::bits).orElse(1L),
                keys.optional("strategy", STRATEGIES::parse).orElse(Simulation.Strategy.UNIFORM),
                keys.optional("jitter", Units::duration).orElse(Duration.ZERO),
                link(new Keys(keys.has("link") ? keys.node("link") : nothing, scope, "link", "latency rate mtu")),
                keys.optional("time_limit", Units::duration)
                        .orElse(live ? settings.liveTimeLimit() : settings.timeLimit()),
                hosts,
                keys.items("faults").stream()
                        .flatMap(item -> FaultReader.read(item, scope).stream())
                        .toList(),
                ExpectReader.read(keys.has("expect") ? keys.node("expect") : nothing, scope),
                keys.optional("unobserved_errors", UNOBSERVED::parse)
                        .orElse("fail")
                        .equals("ignore"));
        scope.symbols().enter(Symbols.Phase.RUNNING);
        return scenario;
    }

    private LinkSettings link(Keys keys) {
        LinkSettings defaults = settings.link();
        return new LinkSettings(
                keys.optional("latency", Units::duration).orElse(defaults.latency()),
                keys.optional("rate", Units::bitsPerSecond).orElse(defaults.bitsPerSecond()),
                keys.optional("mtu", text -> (int) Units.size(
                                text,
                                keys.scope.transport() == Transport.ROCE
                                        ? LinkSettings.MIN_ROCE_MTU
                                        : LinkSettings.MIN_MTU,
                                LinkSettings.MAX_MTU))
                        .orElse(defaults.mtu()));
    }
}
