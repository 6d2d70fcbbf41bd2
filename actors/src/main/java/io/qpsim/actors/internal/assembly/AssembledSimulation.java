package io.qpsim.actors.internal.assembly;

import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.MeterRegistry;
import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.host.NodeActor;
import io.qpsim.actors.internal.ib.IbProvider;
import io.qpsim.actors.internal.iwarp.IwarpProvider;
import io.qpsim.actors.internal.iwarp.device.Rnic;
import io.qpsim.actors.internal.live.Live;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.actors.internal.observe.EventLog;
import io.qpsim.actors.internal.observe.Findings;
import io.qpsim.actors.internal.observe.Invariants;
import io.qpsim.actors.internal.observe.Meters;
import io.qpsim.actors.internal.observe.StatisticsMeters;
import io.qpsim.actors.internal.process.Launcher;
import io.qpsim.actors.internal.raw.IbRawActor;
import io.qpsim.actors.internal.raw.RawActor;
import io.qpsim.actors.internal.runtime.Control;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.trace.Event;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RawHost;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.SimulationFailure;
import io.qpsim.verbs.SimulatorBug;
import io.qpsim.verbs.WorkStatistics;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortStatistics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The hosts of one run, and what the test does to all of them. */
final class AssembledSimulation implements Simulation {
    private static final int FIRST_ADDRESS = 0x0A000001;

    private static final int UNICAST_LIDS = 0xBFFF;
    private static final int MOST_TIMERS_NAMED = 3;
    private static final int MOST_TURNS_TO_OBSERVE = 100;

    final Run run;
    private final Profile defaultProfile;
    private final Transport transport;
    private final Map<String, NodeActor<?>> nodes = new LinkedHashMap<>();

    private final Set<Ipv4Address> addresses = new HashSet<>();
    private final Map<String, Dice> dice = new HashMap<>();
    private final Map<String, LinkSettings> ownLinks = new HashMap<>();
    private final List<StatisticsMeters> statisticsMeters = new ArrayList<>(0);
    private final Invariants invariants;
    private final Launcher programs;
    private final Findings findings = new Findings();
    private volatile boolean ignoresUnobserved;
    private volatile boolean isStrict;

    AssembledSimulation(Run run, Transport transport, Profile defaultProfile) {
        this.run = run;
        this.transport = transport;
        this.defaultProfile = defaultProfile;
        Control control = run.control();
        invariants = new Invariants(run.trace(), run.unchecked(), () -> control.halt(Outcome.INVARIANT_BROKEN));
        EventLog.ifEnabled().ifPresent(run.trace()::observe);
        run.trace().observe(invariants);
        run.trace().observeAllButTraffic(findings);
        control.whenIdle(() -> {
            run.network().checkThatNoFrameHasVanished();
            invariants.checkIdle(control.isTornDown());
        });
        control.driveWith(this::runUntil);
        programs = new Launcher(run, () -> nodes.values().stream());
    }

    @Override
    public Transport transport() {
        return transport;
    }

    @Override
    public long seed() {
        return run.options().seed();
    }

    @Override
    public LinkSettings link() {
        return run.options().link();
    }

    @Override
    public Host addHost(String name, Profile profile) {
        return addHost(name, freeAddress(), profile);
    }

    @Override
    public void setLink(String host, LinkSettings link) {
        run.owner().check();
        if (nodes.containsKey(host) || run.isLive()) {
            throw new IllegalStateException("set the link of " + host + " before it is added, and not in a live run");
        }
        ownLinks.put(host, link);
    }

    @Override
    public List<WorkStatistics> work() {
        List<WorkStatistics> all = new ArrayList<>();
        nodes.forEach((name, node) -> node.site().work().report(name, all::add));
        return List.copyOf(all);
    }

    @Override
    public List<PortStatistics> switchPorts() {
        return run.network().statistics();
    }

    @Override
    public RawHost addRawHost(String name) {
        return addRawHost(name, freeAddress());
    }

    @Override
    public Host host(String name) {
        return nodes.get(name) instanceof Host host ? host : addHost(name, defaultProfile);
    }

    @Override
    public Host addHost(String name, Ipv4Address address, Profile profile) {
        if (!profile.supports(transport)) {
            throw new SettingException("profile " + profile.name() + " does not fit the transport " + transport);
        }
        return add(hostAt(attach(name, address), (DeviceProfile) profile));
    }

    private HostActor hostAt(Site site, DeviceProfile device) {
        Provider provider = switch (transport) {
            case IWARP -> new IwarpProvider(new Rnic(site, device));
            case ROCE, IB -> new IbProvider(site, device, transport);
        };
        return new HostActor(site, device, transport, provider, programs::exec);
    }

    private void reboot(NodeActor<?> crashed) {
        Site site = crashed.site().rebooted();
        if (crashed instanceof HostActor old) {
            invariants.forget(old.name());
            add(hostAt(site, old.profile())).succeed(old);
        } else {
            addRawHost(site);
        }
    }

    @Override
    public RawHost addRawHost(String name, Ipv4Address address) {
        return addRawHost(attach(name, address));
    }

    private RawHost addRawHost(Site site) {
        if (transport != Transport.IWARP) {
            return add(new IbRawActor(site, transport));
        }
        return add(new RawActor(site, ((DeviceProfile) Settings.defaults().defaultProfile()).tcp()));
    }

    @Override
    public Fault.Armed inject(Fault fault) {
        run.owner().checkMember();
        return new Injector(run, transport, nodes, programs::onCrash, this::reboot).inject(fault);
    }

    @Override
    public void observe(Consumer<Event> observer) {
        run.owner().checkMember();
        run.trace().observe(event -> {
            try {
                observer.accept(event);
            } catch (RuntimeException | Error thrown) {
                if (run.owner().isRunning()) {
                    run.control().failInApplication(thrown);
                }
                throw thrown;
            }
        });
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        observe(new Meters(registry));
        statisticsMeters.add(new StatisticsMeters(registry));
    }

    @Override
    public Outcome run() {
        return run(() -> false);
    }

    @Override
    public Outcome run(BooleanSupplier waiting) {
        Outcome outcome = run.control().untilHalted(() -> waiting.getAsBoolean() || anyoneWaits());
        statisticsMeters.forEach(meters -> meters.update(work(), switchPorts()));
        if (run.control().bug().isPresent()) {
            throw new SimulatorBug(run.seed(), run.control().bug().get());
        }
        run.control().applicationFailure().ifPresent(AssembledSimulation::rethrow);
        return outcome;
    }

    @Override
    public void finish() {
        // Anyone may knock on a real port, and a real peer may exit with a reset once the test has ended.
        List<Event> soFar = run.unobserved().all();
        Predicate<Event> counts = failed -> run.isLive()
                ? failed.origin().qp() != null && soFar.contains(failed)
                : !programs.areConcernedBy(failed);
        run.control().beginToFinish();
        // A daemon that is asleep may be about to look at a failure.
        int[] turns = {MOST_TURNS_TO_OBSERVE};
        BooleanSupplier mayYetObserve = () -> !run.isLive()
                && !ignoresUnobserved
                && !run.unobserved().all().isEmpty()
                && run.clock().nextDeadline() <= run.options().timeLimit().toNanos()
                && turns[0]-- > 0;
        Outcome outcome = run(mayYetObserve);
        while (outcome == Outcome.STOPPED) {
            outcome = run(mayYetObserve);
        }
        programs.unobservedFailure().ifPresent(failure -> {
            throw failure(Outcome.IDLE, failure);
        });
        if (outcome != Outcome.IDLE || anyoneWaits()) {
            throw failure(outcome);
        }
        run.faults().unfired().ifPresent(fault -> {
            throw failure(Outcome.IDLE, "the fault " + fault + "; mend it, or call optional() on what inject returns");
        });
        run.unobserved().all().stream()
                .filter(failed -> !ignoresUnobserved && counts.test(failed))
                .findFirst()
                .ifPresent(failed -> {
                    throw failure(
                            Outcome.IDLE,
                            "nothing observed the failure at " + failed
                                    + "; poll its completion, event or state, or call ignoreUnobservedErrors()");
                });
        if (isStrict && !findings().isEmpty()) {
            throw failure(Outcome.IDLE, "a finding at " + findings().get(0));
        }
        Outcome tornDown = tearDown();
        if (tornDown == Outcome.INVARIANT_BROKEN || tornDown == Outcome.EVENT_LIMIT) {
            throw failure(tornDown);
        }
    }

    @Override
    public List<Event> findings() {
        return findings.all();
    }

    @Override
    public void failOnFindings() {
        run.owner().checkMember();
        isStrict = true;
    }

    @Override
    public void ignoreUnobservedErrors() {
        run.owner().checkMember();
        ignoresUnobserved = true;
    }

    @Override
    public List<String> pendingTimers() {
        return run.clock().describe(MOST_TIMERS_NAMED);
    }

    @Override
    public long runningTimers() {
        return run.clock().countBesidesOutages();
    }

    @Override
    public Connection connect(Host client, Host server) {
        Checks.require(isOwn(client) && isOwn(server), Errno.EINVAL, "a host belongs to another simulation");
        return connect(
                client.createQp("to-" + server.name()),
                server.createQp("from-" + client.name()),
                ConnectOptions.DEFAULTS);
    }

    @Override
    public Connection connect(QueuePair active, QueuePair passive, ConnectOptions options) {
        return Connector.connect(own(active), own(passive), options);
    }

    @Override
    public Connection pair(QueuePair first, QueuePair second, QpAttributes attributes) {
        return Connector.pair(own(first), own(second), attributes);
    }

    @Override
    public void stop() {
        run.control().halt(Outcome.STOPPED);
    }

    @Override
    public Outcome tearDown() {
        run.owner().check();
        nodes.values().forEach(NodeActor::letGoOfEverything);
        run.control().beginTearDown();
        return run();
    }

    @Override
    public Optional<Event> brokenInvariant() {
        return invariants.broken();
    }

    @Override
    public synchronized long draw(String purpose, long bound) {
        return dice.computeIfAbsent(purpose, unused -> new Dice(run.seed(), "application's " + purpose))
                .below(bound);
    }

    @Override
    public long nowNanos() {
        return run.clock().now();
    }

    @Override
    public long packets() {
        return run.trace().packets();
    }

    @Override
    public String traceHash() {
        return run.trace().hash();
    }

    @Override
    public void close() {
        try {
            run.close();
        } finally {
            if (run.owner().hasClosed()) {
                programs.close();
            }
        }
    }

    private boolean anyoneWaits() {
        return nodes.values().stream().anyMatch(NodeActor::isWaitedOn);
    }

    private void runUntil(BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            Outcome outcome = run();
            if (outcome != Outcome.STOPPED) {
                throw failure(outcome);
            }
        }
    }

    private SimulationFailure failure(Outcome outcome) {
        if (outcome == Outcome.TIME_LIMIT && run.clock().hasOnlyDaemonTimers() && anyoneWaits()) {
            return new SimulationFailure(
                    outcome,
                    nodes.values().stream().flatMap(NodeActor::waiting).collect(joining("; "))
                            + "; only daemons were running when the time limit ran out: "
                            + String.join(", ", pendingTimers()) + " (seed " + run.seed() + ")");
        }
        String headline = switch (outcome) {
            case INVARIANT_BROKEN -> brokenInvariant().orElseThrow().toString();
            case TIME_LIMIT ->
                "the time limit ran out"
                        + (pendingTimers().isEmpty() ? "" : "; still due: " + String.join(", ", pendingTimers()));
            case EVENT_LIMIT -> "ten million events passed while virtual time stood still";
            case IDLE, STOPPED -> "nothing is left that could end a wait";
        };
        return failure(outcome, headline);
    }

    private SimulationFailure failure(Outcome outcome, String headline) {
        return new SimulationFailure(
                outcome,
                Stream.concat(Stream.of(headline), nodes.values().stream().flatMap(NodeActor::waiting))
                        .collect(joining("; ", "", " (seed " + run.seed() + ")")));
    }

    private static void rethrow(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        throw thrown instanceof RuntimeException unchecked
                ? unchecked
                : new IllegalStateException("a spawned thread threw " + thrown, thrown);
    }

    private boolean isOwn(Host host) {
        return host.equals(nodes.get(host.name()));
    }

    private QueuePair own(QueuePair qp) {
        Checks.require(isOwn(qp.host()), Errno.EINVAL, "the QP belongs to another simulation");
        return qp;
    }

    private Site attach(String name, Ipv4Address address) {
        run.owner().check();
        if (nodes.containsKey(name) || name.equals(Network.FORGER) || run.hasSwitch(name)) {
            throw new IllegalArgumentException("the host name " + name + " is taken");
        }
        if (transport == Transport.IB && nodes.size() == UNICAST_LIDS) {
            throw new SettingException("an InfiniBand subnet has at most " + UNICAST_LIDS + " hosts");
        }
        if (run.isLive() && !nodes.isEmpty()) {
            throw new IllegalStateException("a live simulation has one host; reach its peers by their addresses");
        }
        return run.isLive()
                ? Live.attach(run, transport, name, address)
                : run.attach(name, address, ownLinks.getOrDefault(name, link()));
    }

    private <N extends NodeActor<?>> N add(N node) {
        nodes.put(node.name(), node);
        addresses.add(node.address());
        run.spawn(node);
        return node;
    }

    private Ipv4Address freeAddress() {
        if (run.isLive()) {
            return Live.LOOPBACK;
        }
        return IntStream.iterate(FIRST_ADDRESS + nodes.size(), bits -> bits + 1)
                .mapToObj(Ipv4Address::new)
                .filter(address -> !addresses.contains(address))
                .findFirst()
                .orElseThrow();
    }
}
