package io.qpsim.actors.internal.runtime;

import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.NetworkSettings;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.streams.internal.port.PortPipeline;
import io.qpsim.streams.internal.tcp.TcpResets;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Ipv4Address;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the hosts of one simulation share. */
public final class Run {
    public enum Mode {
        DETERMINISTIC,
        CONCURRENT,
        LIVE
    }

    public record Options(
            long seed,
            LinkSettings link,
            Optional<NetworkSettings> network,
            Transport transport,
            Duration timeLimit,
            Mode mode,
            Simulation.Strategy strategy,
            Duration jitter,
            Duration dmaDelay) {}

    final Home home;
    final Set<SimThread> threads = Collections.synchronizedSet(new LinkedHashSet<>());
    private final Options options;
    private final Owner owner = new Owner();
    private final Signals signals = new Signals();
    private final VirtualClock clock = new VirtualClock();
    private final UnobservedErrors unobserved = new UnobservedErrors();
    private final Set<String> unchecked = ConcurrentHashMap.newKeySet();
    private final Trace trace;
    private final FaultTable faults;
    private final Network network;
    private final @Nullable RealTime realTime;
    private final Engine engine;
    private final Control control;
    private final Root root;
    private Gateway gateway = Gateway.NONE;

    public Run(Options options, Home home) {
        this.options = options;
        this.home = home;
        long seed = options.seed;
        realTime = options.mode == Mode.LIVE ? new RealTime(clock, options.timeLimit.toNanos()) : null;
        engine = options.mode == Mode.CONCURRENT
                ? new PooledEngine(home.pool())
                : new SerialEngine(Policy.of(options.strategy, new Dice(seed, "scheduling")));
        control = new Control(clock, realTime, engine, owner, options.timeLimit);
        trace = new Trace(clock, () -> control.halt(Simulation.Outcome.EVENT_LIMIT));
        trace.observeAllButTraffic(unobserved);
        faults = new FaultTable(seed);
        network = new Network(
                new Network.Plan(options.link, options.network, options.transport, seed),
                clock,
                trace,
                faults,
                new TcpResets());
        network.addJitter(options.jitter.toNanos(), new Dice(seed, "jitter"));
        root = new Root(this);
        home.begin(root, engine);
    }

    public long seed() {
        return options.seed;
    }

    public Options options() {
        return options;
    }

    public Owner owner() {
        return owner;
    }

    public Control control() {
        return control;
    }

    public Signals signals() {
        return signals;
    }

    public VirtualClock clock() {
        return clock;
    }

    public Trace trace() {
        return trace;
    }

    public UnobservedErrors unobserved() {
        return unobserved;
    }

    public FaultTable faults() {
        return faults;
    }

    public Network network() {
        return network;
    }

    /** The hosts that the invariants do not hold for: they have crashed, or are raw or real. */
    public Set<String> unchecked() {
        return unchecked;
    }

    public Site attach(String host, Ipv4Address address) {
        return attach(host, address, options.link);
    }

    public Site attach(String host, Ipv4Address address, LinkSettings link) {
        return new Site(this, network.attach(host, address, link));
    }

    public boolean hasSwitch(String name) {
        return options.network
                .filter(described -> described.topology().switches().contains(name))
                .isPresent();
    }

    /** Present in a live run. */
    public Optional<RealTime> realTime() {
        return Optional.ofNullable(realTime);
    }

    public boolean isLive() {
        return realTime != null;
    }

    public Gateway gateway() {
        return gateway;
    }

    /** Starts the gateway of a live run. */
    public <G extends SimActor<?> & Gateway> void openTo(G peers) {
        gateway = peers;
        spawn(peers);
    }

    /** Gives a port its stream, and returns what takes its inputs. */
    public <I, D, O> Recipient<I> pipe(PortPipeline.Stages<I, D, O> stages) {
        return home.pipeline().serve(stages, control::fail);
    }

    /** Starts a host's top actor. Any thread may call this. */
    public void spawn(SimActor<?> actor) {
        root.self().tell(actor, EventId.NONE);
    }

    public void close() {
        if (owner.hasClosed()) {
            return;
        }
        owner.checkMayClose();
        List<RuntimeException> failures = new ArrayList<>();
        for (SimThread thread : List.copyOf(threads)) {
            try {
                thread.close();
            } catch (RuntimeException e) {
                failures.add(e);
            }
        }
        owner.close();
        home.end(engine);
        realTime().ifPresent(RealTime::close);
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }

    /** The parent of the hosts. */
    private static final class Root extends SimActor<SimActor<?>> {
        Root(Run run) {
            super(run, null, new Address<>());
        }

        @Override
        protected void handle(SimActor<?> host) {
            spawn(host);
        }
    }
}
