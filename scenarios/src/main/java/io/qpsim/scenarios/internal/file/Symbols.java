package io.qpsim.scenarios.internal.file;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.yaml.Place;
import io.qpsim.wire.Ipv4Address;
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

    enum Phase {
        DECLARING,
        CHECKING,
        /** A step with {@code ${i}} is read again at each turn of its loop, which keeps memory flat. */
        RUNNING
    }

    record HostInfo(Ipv4Address address, Optional<Profile> profile) {}

    private record Group(Kind<?> kind, String host) {}

    /** Whether the one host is to speak to real peers. */
    final boolean live;

    final Map<String, HostInfo> hosts = new LinkedHashMap<>();
    /** The hosts that a name with {@code replicas} stands for. */
    final Map<String, List<String>> replicas = new LinkedHashMap<>();

    private final Map<Group, Set<String>> names = new HashMap<>();
    private Phase phase = Phase.DECLARING;
    private long steps;

    Symbols(boolean live) {
        this.live = live;
    }

    Phase phase() {
        return phase;
    }

    void enter(Phase next) {
        phase = next;
    }

    void declare(Ref<?> ref) {
        if (phase == Phase.DECLARING) {
            names.computeIfAbsent(new Group(ref.kind(), ref.host()), unused -> new LinkedHashSet<>())
                    .add(ref.name());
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

    /** Counts a step that is being read. */
    void countStep(Place place) {
        if (phase != Phase.RUNNING) {
            Heap.check(steps++);
            expectSteps(place, 0);
        }
    }

    /** Refuses at once if too many steps are sure to follow. */
    void expectSteps(Place place, long coming) {
        if (phase == Phase.DECLARING && coming > MOST_STEPS - steps) {
            throw place.error("with replicas and ${i} written out, the scenario is over the limit of " + MOST_STEPS
                    + " steps; repeat fewer times, or without ${i}");
        }
    }

    private Set<String> namesLike(Ref<?> ref) {
        return names.getOrDefault(new Group(ref.kind(), ref.host()), Set.of());
    }
}
