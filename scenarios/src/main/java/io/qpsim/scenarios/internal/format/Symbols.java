package io.qpsim.scenarios.internal.format;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.NetworkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.Place;
import io.qpsim.verbs.Command;
import io.qpsim.wire.Ipv4Address;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The hosts of a scenario, and the objects that their steps make. Steps are read once to fill it, and again to check
 * against it.
 */
final class Symbols {
    private static final long MOST_STEPS = 10_000_000;
    private static final long MOST_NAMING_STEPS = 2_000_000;

    enum Phase {
        DECLARING,
        CHECKING,
        /** A step with {@code ${i}} is read again at each turn of its loop, which keeps memory flat. */
        RUNNING
    }

    record HostInfo(Ipv4Address address, Optional<Profile> profile) {}

    private record Group(Kind<?> kind, String host) {}

    /** Whether the one host is to speak to real peers. */
    Optional<NetworkSettings> network = Optional.empty();

    final boolean live;

    /** False if a flag chose it, now or when the file was explored. Trying a file on another transport, to see how it fails there, is no mistake. */
    final boolean namesItsTransport;

    final Map<String, HostInfo> hosts = new LinkedHashMap<>();
    /** The hosts that a name with {@code replicas} stands for. */
    final Map<String, List<String>> replicas = new LinkedHashMap<>();

    private final Map<Group, Set<String>> names = new HashMap<>();
    private Phase phase = Phase.DECLARING;
    private final List<Result.Skip> leftOut = new ArrayList<>();
    private final Map<Place, Scenario.Exec> commands = new LinkedHashMap<>();
    private final ArrayDeque<Runnable> putOff = new ArrayDeque<>();
    private boolean catchingUp;
    private long declared;
    private long steps;
    private double stepsToCome;
    private double namingStepsToCome;

    Symbols(boolean live, boolean namesItsTransport) {
        this.namesItsTransport = namesItsTransport;
        this.live = live;
    }

    Phase phase() {
        return phase;
    }

    void enter(Phase next) {
        catchingUp = true;
        putOff.forEach(Runnable::run);
        putOff.clear();
        catchingUp = false;
        phase = next;
    }

    /** Leaves long work to the end of the phase, so that a mistake further on is found without waiting for it. */
    void later(Runnable reading) {
        if (catchingUp) {
            reading.run();
        } else {
            putOff.add(reading);
        }
    }

    /** How many names steps have declared so far. */
    long declared() {
        return declared;
    }

    /** Notes an expectation that no run can reach. */
    void leaveOut(Scope scope, int line, String why) {
        if (phase == Phase.CHECKING && scope.isFirstTurn()) {
            leftOut.add(new Result.Skip(line, why));
        }
    }

    /** A step that is repeated is listed as its first turn has it. */
    void onCommand(Place place, Command command) {
        if (phase == Phase.CHECKING) {
            commands.putIfAbsent(place, new Scenario.Exec(place.line(), command));
        }
    }

    List<Scenario.Exec> commands() {
        return List.copyOf(commands.values());
    }

    List<Result.Skip> leftOut() {
        return List.copyOf(leftOut);
    }

    void declare(Ref<?> ref) {
        if (phase == Phase.DECLARING) {
            declared += names.computeIfAbsent(new Group(ref.kind(), ref.host()), unused -> new LinkedHashSet<>())
                            .add(ref.name())
                    ? 1
                    : 0;
        }
    }

    boolean has(Ref<?> ref) {
        return ref.isDefault() || namesLike(ref).contains(ref.name());
    }

    void check(Ref<?> ref) {
        if (phase == Phase.CHECKING && !has(ref)) {
            List<String> valid = Stream.concat(ref.kind().defaults().stream(), namesLike(ref).stream())
                    .distinct()
                    .toList();
            throw new SettingException(
                    ref.host() + " makes no " + ref.kind().noun() + " named " + Vocabulary.quote(ref.name())
                            + (valid.isEmpty() ? "; add a step that makes it" : Vocabulary.hint(ref.name(), valid)));
        }
    }

    /**
     * Checks an object that a step uses, and adds it to those that the step waits for, unless it is made on first use.
     */
    <T> Ref<T> use(Ref<T> ref, Collection<Ref<?>> needs) {
        check(ref);
        if (!ref.isDefault()) {
            needs.add(ref);
        }
        return ref;
    }

    void checkTaken(Ref<?> value, List<String> builtIn) {
        if (phase == Phase.CHECKING && !has(value)) {
            throw new SettingException("unknown variable " + Vocabulary.quote(value.name())
                    + Vocabulary.hint(
                            value.name(),
                            Stream.concat(builtIn.stream(), namesLike(value).stream())
                                    .toList()));
        }
    }

    /** A label that no step signals may be a deadlock on purpose; but beside one that no step awaits, it is a slip. */
    void checkSignalled(Ref<Boolean> label) {
        if (phase == Phase.CHECKING && !has(label)) {
            if (live) {
                throw new SettingException("no step signals " + Vocabulary.quote(label.name())
                        + ", and another process cannot; wait for a message of the peer's");
            }
            List<String> unawaited = namesLike(label).stream()
                    .filter(name -> !has(new Ref<>(Kind.AWAITED, "", name)))
                    .toList();
            if (!unawaited.isEmpty()) {
                throw new SettingException(
                        "no step signals " + Vocabulary.quote(label.name()) + Vocabulary.hint(label.name(), unawaited));
            }
        }
    }

    String host(String name) {
        if (!hosts.containsKey(name)) {
            throw new SettingException("unknown host " + Vocabulary.quote(name)
                    + (live
                            ? "; a live peer is another process, so name it by its IPv4 address, and take its keys and numbers from its messages"
                            : Vocabulary.hint(name, hosts.keySet())));
        }
        return name;
    }

    List<String> switches() {
        return network.map(described -> described.topology().switches()).orElse(List.of());
    }

    String hostOrSwitch(String name) {
        if (!hosts.containsKey(name) && !switches().contains(name)) {
            List<String> known =
                    Stream.concat(switches().stream(), hosts.keySet().stream()).toList();
            throw new SettingException(
                    "unknown host or switch " + Vocabulary.quote(name) + Vocabulary.hint(name, known));
        }
        return name;
    }

    HostInfo infoOf(String host) {
        return requireNonNull(hosts.get(host));
    }

    List<String> hostsNamed(String name) {
        Optional<Ipv4Address> peer = Ipv4Address.parse(name);
        if (live && peer.isPresent()) {
            return List.of(peer.get().toString());
        }
        return replicas.containsKey(name) ? replicas.get(name) : List.of(host(name));
    }

    /** Counts a step that has been read, with its copies, and refuses as soon as too many are sure to follow. */
    void countStep(Place place, Scope scope, boolean madeAName) {
        if (phase == Phase.RUNNING) {
            return;
        }
        Heap.check(steps++);
        if (phase == Phase.DECLARING) {
            stepsToCome += scope.copies();
            namingStepsToCome += madeAName ? scope.copies() : 0;
            expectSteps(place, Math.max((double) steps, stepsToCome));
            requireAtMost(MOST_NAMING_STEPS, "named objects and labels", namingStepsToCome, place);
        }
    }

    /** Refuses at once if too many steps are sure to follow. */
    void expectSteps(Place place, double coming) {
        if (phase == Phase.DECLARING) {
            requireAtMost(MOST_STEPS, "steps", coming, place);
        }
    }

    private static void requireAtMost(long most, String what, double count, Place place) {
        if (count > most) {
            throw place.error("with replicas and ${i} written out, the scenario is over the limit of " + most + " "
                    + what + "; repeat fewer times, or without ${i}");
        }
    }

    private Set<String> namesLike(Ref<?> ref) {
        return names.getOrDefault(new Group(ref.kind(), ref.host()), Set.of());
    }
}
