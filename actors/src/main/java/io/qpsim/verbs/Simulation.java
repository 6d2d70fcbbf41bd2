package io.qpsim.verbs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.micrometer.core.instrument.MeterRegistry;
import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.host.Injector;
import io.qpsim.actors.internal.host.NodeActor;
import io.qpsim.actors.internal.raw.IbRawActor;
import io.qpsim.actors.internal.raw.RawActor;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.actors.internal.trace.Meters;
import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.link.Network;
import io.qpsim.streams.internal.run.Dice;
import io.qpsim.trace.Event;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run: hosts on a switch, in virtual time. Nothing happens until {@link #run}. In the default, deterministic mode everything runs on the caller's thread, and the same seed and calls give the same trace.
 */
public final class Simulation implements AutoCloseable {
    /** Why {@link #run} returned. */
    public enum Outcome {
        /** No message is in flight and no timer is running. */
        IDLE,
        STOPPED,
        INVARIANT_BROKEN,
        TIME_LIMIT,
        /** Ten million events passed while virtual time stood still. */
        EVENT_LIMIT
    }

    /** How the deterministic runtime chooses among the messages of one instant. */
    public enum Strategy {
        UNIFORM,
        /** By random priorities of the actors, which reaches rare orders sooner. */
        PCT
    }

    private static final int FIRST_ADDRESS = 0x0A000001;

    private static final int UNICAST_LIDS = 0xBFFF;

    private static final int OWN_PORT = 7470;

    private final Run run;
    private final Profile defaultProfile;
    private final Transport transport;
    private final Map<String, NodeActor<?>> nodes = new LinkedHashMap<>();

    private final Map<String, Dice> dice = new HashMap<>();

    private Simulation(Builder builder) {
        defaultProfile = requireNonNullElse(builder.profile, builder.settings.defaultProfile());
        transport = builder.transport;
        run = new Run(
                builder.seed,
                requireNonNullElse(builder.link, builder.settings.link()),
                requireNonNullElse(builder.timeLimit, builder.settings.timeLimit()),
                builder.concurrent,
                builder.strategy,
                builder.jitter);
        run.driveWith(this::runUntil);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The host of this name. If there is none, it is added with the default profile and the next free address. */
    public Host host(String name) {
        return nodes.get(name) instanceof Host host ? host : addHost(name, freeAddress(), defaultProfile);
    }

    public Host addHost(String name, Ipv4Address address, Profile profile) {
        if (!profile.supports(transport)) {
            throw new SettingException("profile " + profile.name() + " does not fit the transport " + transport);
        }
        return add(new HostActor(attach(name, address), (DeviceProfile) profile, transport));
    }

    public RawHost addRawHost(String name, Ipv4Address address) {
        if (transport != Transport.IWARP) {
            return add(new IbRawActor(attach(name, address), transport));
        }
        return add(new RawActor(
                attach(name, address), ((DeviceProfile) Settings.defaults().defaultProfile()).tcp()));
    }

    /** Arms a fault from now on. Any callback may call this. */
    public Fault.Armed inject(Fault fault) {
        return new Injector(run, transport, nodes).inject(fault);
    }

    /** Adds an observer of every event from now on. Observers are called one at a time, and may call only {@link #stop}. */
    public void observe(Consumer<Event> observer) {
        run.trace().observe(observer);
    }

    /** Counts from now on in meters whose names start with {@code qpsim.}. */
    public void bindTo(MeterRegistry registry) {
        observe(new Meters(registry));
    }

    /**
     * Runs until there is a reason to return. After IDLE or STOPPED it may be called again.
     *
     * @throws SimulatorBug if an actor or a callback threw. What a spawned thread throws comes out as it is
     */
    public Outcome run() {
        Outcome outcome = run.untilHalted();
        if (run.bug().isPresent()) {
            throw new SimulatorBug(run.seed(), run.bug().get());
        }
        run.applicationFailure().ifPresent(Simulation::rethrow);
        return outcome;
    }

    /**
     * Runs until idle, and tears down.
     *
     * @throws SimulationFailure if a spawned thread still waits, an invariant breaks or a limit is reached
     */
    public void finish() {
        Outcome outcome = run();
        while (outcome == Outcome.STOPPED) {
            outcome = run();
        }
        if (outcome != Outcome.IDLE
                || nodes.values().stream().flatMap(NodeActor::waiting).findAny().isPresent()) {
            throw failure(outcome);
        }
        if (tearDown() == Outcome.INVARIANT_BROKEN) {
            throw failure(Outcome.INVARIANT_BROKEN);
        }
    }

    /** Connects a new RC QP on each host, and waits until both are established. */
    public Connection connect(Host client, Host server) {
        return connect(client.createQp("to " + server.name()), server.createQp("from " + client.name()));
    }

    /**
     * Connects two QPs through the connection manager, on port 7470, and waits until both are established.
     *
     * @throws VerbsException if the connection fails
     */
    public Connection connect(QueuePair active, QueuePair passive) {
        Host server = passive.host();
        Listener listener = server.listen(OWN_PORT, 0);
        server.await(listener.opened());
        active.host().await(active.connect(listener.address(), ConnectOptions.DEFAULTS));
        server.await(listener.awaitCmEvent().request().orElseThrow().accept(passive, ConnectOptions.DEFAULTS));
        server.await(listener.close());
        for (CmEvent answer : List.of(active.awaitCmEvent(), passive.awaitCmEvent())) {
            if (answer.type() != CmEventType.ESTABLISHED) {
                throw new VerbsException(answer.status(), answer.describe());
            }
        }
        return new Connection(active, passive);
    }

    /** Makes {@link #run} return. Any callback may call this. */
    public void stop() {
        run.halt(Outcome.STOPPED);
    }

    /** Makes every application let go of everything, runs until idle, and checks that nothing has leaked. No callback runs again. */
    public Outcome tearDown() {
        nodes.values().forEach(NodeActor::letGoOfEverything);
        run.expectNothingHeld();
        return run();
    }

    /** The {@link HostEvent.InvariantBroken} that stopped the run. */
    public Optional<Event> brokenInvariant() {
        return run.brokenInvariant();
    }

    /** A seeded choice from 0 up to but not including the bound. Draws for one purpose never move those for another. */
    public synchronized long draw(String purpose, long bound) {
        return dice.computeIfAbsent(purpose, unused -> new Dice(run.seed(), "application's " + purpose))
                .below(bound);
    }

    public long nowNanos() {
        return run.clock().now();
    }

    /** How many frames have been on the wire. */
    public long packets() {
        return run.trace().packets();
    }

    /** A digest of every event so far, with its time, place and cause, and of every byte on the wire. */
    public String traceHash() {
        return run.trace().hash();
    }

    @Override
    public void close() {
        run.close();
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
        String headline = switch (outcome) {
            case INVARIANT_BROKEN -> brokenInvariant().orElseThrow().toString();
            case TIME_LIMIT -> "the time limit ran out";
            case EVENT_LIMIT -> "ten million events passed while virtual time stood still";
            case IDLE, STOPPED -> "nothing is left that could end a wait";
        };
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

    private Site attach(String name, Ipv4Address address) {
        if (nodes.containsKey(name) || name.equals(Network.FORGER)) {
            throw new IllegalArgumentException("the host name " + name + " is taken");
        }
        if (transport == Transport.IB && nodes.size() == UNICAST_LIDS) {
            throw new SettingException("an InfiniBand subnet has at most " + UNICAST_LIDS + " hosts");
        }
        return run.attach(name, address);
    }

    private <N extends NodeActor<?>> N add(N node) {
        nodes.put(node.name(), node);
        run.spawn(node);
        return node;
    }

    private Ipv4Address freeAddress() {
        return IntStream.iterate(FIRST_ADDRESS + nodes.size(), bits -> bits + 1)
                .mapToObj(Ipv4Address::new)
                .filter(address ->
                        nodes.values().stream().noneMatch(node -> node.address().equals(address)))
                .findFirst()
                .orElseThrow();
    }

    /** Whatever is not set comes from the {@link #settings}. */
    public static final class Builder {
        private Settings settings = Settings.defaults();
        private Transport transport = Transport.IWARP;
        private long seed = 1;
        private @Nullable Profile profile;
        private @Nullable LinkSettings link;
        private @Nullable Duration timeLimit;
        private boolean concurrent;
        private Strategy strategy = Strategy.UNIFORM;
        private Duration jitter = Duration.ZERO;

        private Builder() {}

        public Builder settings(Settings value) {
            settings = value;
            return this;
        }

        /** The default is iWARP. */
        public Builder transport(Transport value) {
            transport = value;
            return this;
        }

        /** The profile of hosts that name none. */
        public Builder profile(Profile value) {
            profile = value;
            return this;
        }

        public Builder seed(long value) {
            seed = value;
            return this;
        }

        public Builder link(LinkSettings value) {
            link = value;
            return this;
        }

        public Builder timeLimit(Duration value) {
            timeLimit = value;
            return this;
        }

        /** Runs the actors on Pekko's thread pool. Time is still virtual, but the seed no longer fixes the order. */
        public Builder concurrent(boolean value) {
            concurrent = value;
            return this;
        }

        /** The default is UNIFORM. */
        public Builder strategy(Strategy value) {
            strategy = value;
            return this;
        }

        /** Each frame takes a seeded time up to this much longer, without overtaking another. */
        public Builder jitter(Duration value) {
            jitter = value;
            return this;
        }

        public Simulation build() {
            return new Simulation(this);
        }
    }
}
