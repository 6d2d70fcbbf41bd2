package io.qpsim.scenarios.internal.format;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.LinkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.yaml.Place;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.wire.Ipv4Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads {@code hosts}: first who they are, and then what they do, since steps name other hosts. */
final class HostReader {
    private static final int FIRST_ADDRESS = 0x0A000001;
    private static final int LOOPBACK = 0x7F000001;
    private static final int MOST_HOSTS = 100_000;
    /** Less than any step takes once it has been read. */
    private static final int LEAST_STEP_BYTES = 64;

    private static final Key<String> STEPS = Key.of("steps", "What the host's application does.", FlowReader.STEP_LIST);
    private static final Key<String> AFTER_REBOOT =
            Key.of("after_reboot", "What it does each time that it comes back from a crash.", FlowReader.STEP_LIST);
    private static final Key<String> PROFILE = Values.TEXT.key(
            "profile",
            "The host's adapter: " + String.join(", ", Settings.defaults().profileNames()) + ", or one from config.");
    private static final Key<Ipv4Address> ADDRESS =
            Values.ADDRESS.key("address", "The host's IPv4 address (10.0.0.1 and up, in file order).");
    private static final Key<Long> REPLICAS = Values.number(1, MOST_HOSTS)
            .key("replicas", "Makes NAME-0, NAME-1 and so on, in whose steps ${replica} is the number.");
    private static final Key<Boolean> RAW =
            Values.FLAG.key("raw", "Whether it is a raw peer, which has no verbs and may break any rule.");

    private static final Key<String> LINK =
            Key.of("link", "The host's own link. Alone under a replica's name, it is that replica's.", LinkReader.FORM);

    static final Form FORM = Form.of(STEPS, AFTER_REBOOT, PROFILE, DeviceReader.DEVICE, ADDRESS, REPLICAS, RAW, LINK);

    private record Member(
            String name, OptionalLong replica, Keys keys, Optional<Profile> profile, Optional<Ipv4Address> address) {}

    private final Scope scope;
    private final Symbols symbols;
    private final Settings settings;
    private final Profile defaultProfile;
    private final Map<String, Member> members = new LinkedHashMap<>();

    private final LinkSettings defaultLink;
    private final Map<String, LinkSettings> ownLinks = new HashMap<>();

    HostReader(Scope scope, Settings settings, Profile defaultProfile, LinkSettings defaultLink) {
        this.defaultLink = defaultLink;
        this.scope = scope;
        this.symbols = scope.symbols();
        this.settings = settings;
        this.defaultProfile = defaultProfile;
    }

    List<Scenario.HostPlan> read(Yaml hosts) {
        Set<String> replicated = hosts.asEntries("hosts").stream()
                .filter(host -> host.value().entries().stream()
                        .anyMatch(key -> key.name().equals(REPLICAS.name())))
                .map(host -> host.key().text())
                .collect(Collectors.toSet());
        Map<Boolean, List<Yaml.Entry>> entries =
                hosts.entries().stream().collect(Collectors.partitioningBy(host -> isLinkOfAReplica(host, replicated)));
        requireNonNull(entries.get(false)).forEach(this::add);
        requireNonNull(entries.get(true)).forEach(this::setLinkOfAReplica);
        if (members.isEmpty()) {
            throw hosts.error("hosts: name at least one host");
        }
        refuseTooManySteps(hosts.place());
        assignAddresses();
        for (Member member : members.values()) {
            if (member.replica.orElse(0) < 2) {
                plan(member);
            } else {
                symbols.later(() -> plan(member));
            }
        }
        symbols.enter(Symbols.Phase.CHECKING);
        return members.values().stream().map(this::plan).toList();
    }

    private static boolean isLinkOfAReplica(Yaml.Entry host, Set<String> replicated) {
        String name = host.key().text();
        return name.matches(".*-\\d+")
                && replicated.contains(name.substring(0, name.lastIndexOf('-')))
                && host.value().entries().stream()
                        .map(Yaml.Entry::name)
                        .toList()
                        .equals(List.of(LINK.name()));
    }

    private void setLinkOfAReplica(Yaml.Entry entry) {
        String name = entry.key().text();
        if (!members.containsKey(name)) {
            throw entry.key().error("there is no replica " + Vocabulary.quote(name) + "; they count from 0");
        }
        setLink(name, new Keys(entry.value(), scope, "the host " + name, FORM));
    }

    private void setLink(String host, Keys keys) {
        if (keys.has(LINK)) {
            if (symbols.live) {
                throw keys.error(LINK, "a live run has one link; give it at the top of the file");
            }
            ownLinks.put(host, LinkReader.read(keys.under(LINK), ownLinks.getOrDefault(host, defaultLink)));
        }
    }

    private Scenario.HostPlan plan(Member member) {
        Keys keys = member.keys;
        return new Scenario.HostPlan(
                member.name,
                symbols.infoOf(member.name).address(),
                member.profile,
                Optional.ofNullable(ownLinks.get(member.name)),
                steps(member, STEPS),
                keys.has(AFTER_REBOOT)
                        ? Optional.of(new Scenario.Reboot(
                                steps(member, AFTER_REBOOT),
                                keys.node(AFTER_REBOOT).place().line()))
                        : Optional.empty(),
                keys.has(ADDRESS) ? keys.node(ADDRESS).place().line() : keys.line());
    }

    private void add(Yaml.Entry entry) {
        String name = entry.key().text();
        Keys keys = new Keys(entry.value(), scope, "the host " + name, FORM);
        Optional<Profile> profile = profile(keys);
        Optional<Ipv4Address> first = keys.optional(ADDRESS);
        Optional<Long> replicas = keys.optional(REPLICAS);
        for (int i = 0; i < replicas.orElse(1L); i++) {
            int number = i;
            Member member = new Member(
                    replicas.isPresent() ? name + "-" + i : name,
                    replicas.isPresent() ? OptionalLong.of(i) : OptionalLong.empty(),
                    keys,
                    profile,
                    first.map(address -> new Ipv4Address(address.bits() + number)));
            if (members.put(member.name, member) != null
                    || member.name.isBlank()
                    || member.name.equals("link")
                    || symbols.switches().contains(member.name)) {
                throw entry.key()
                        .error("the host name " + Vocabulary.quote(member.name) + " is empty or taken; choose another");
            }
            if (symbols.live && (members.size() > 1 || Ipv4Address.parse(name).isPresent())) {
                throw entry.key()
                        .error("a live run has one host, and its peers are other processes; remove "
                                + Vocabulary.quote(member.name)
                                + ", and name a peer by its IPv4 address in steps and patterns");
            }
            setLink(member.name, keys);
            if (members.size() > MOST_HOSTS) {
                throw entry.key().error("the scenario is over the limit of " + MOST_HOSTS + " hosts");
            }
            if (replicas.isPresent()) {
                symbols.replicas
                        .computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(member.name);
            }
        }
    }

    /** Each replica has steps of its own, and reading millions of them only to run out of memory takes long. */
    private void refuseTooManySteps(Place place) {
        long steps = members.values().stream()
                .mapToLong(member -> member.keys.items(STEPS).size())
                .sum();
        symbols.expectSteps(place, (double) steps);
        long heap = Runtime.getRuntime().maxMemory();
        if (steps * LEAST_STEP_BYTES > heap) {
            throw place.error("hosts: their " + steps + " steps cannot fit in Java's heap, which is limited to "
                    + (heap >> 20) + " MiB; use fewer replicas, or raise -Xmx");
        }
    }

    /** A host that names no address gets that of its place in the file, or the next that is free. */
    private void assignAddresses() {
        Set<Ipv4Address> taken = new HashSet<>();
        for (Member member : members.values()) {
            if (member.address.isPresent() && !taken.add(member.address.get())) {
                throw member.keys.error(ADDRESS, "another host has " + member.address.get());
            }
        }
        int next = symbols.live ? LOOPBACK : FIRST_ADDRESS;
        for (Member member : members.values()) {
            while (member.address.isEmpty() && taken.contains(new Ipv4Address(next))) {
                next++;
            }
            Ipv4Address address = member.address.orElse(new Ipv4Address(next));
            symbols.hosts.put(member.name, new Symbols.HostInfo(address, member.profile));
            next++;
        }
    }

    private Step steps(Member member, Key<String> key) {
        long replicas = member.keys.getOr(REPLICAS, 1L);
        return StepReader.read(member.keys.items(key), scope.onHost(member.name, member.replica, replicas));
    }

    private Optional<Profile> profile(Keys keys) {
        if (keys.getOr(RAW, false)) {
            keys.atMostOne(RAW, PROFILE, DeviceReader.DEVICE, AFTER_REBOOT);
            return Optional.empty();
        }
        Profile profile = keys.optional(PROFILE, settings::profile).orElse(defaultProfile);
        if (!profile.supports(scope.transport())) {
            throw keys.error(
                    PROFILE,
                    "the profile " + profile.name() + " does not fit the transport " + scope.transport()
                            + "; use standard");
        }
        return Optional.of(DeviceReader.apply(keys, profile));
    }
}
