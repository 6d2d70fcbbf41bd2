package io.qpsim.verbs;

import io.micrometer.core.instrument.MeterRegistry;
import io.qpsim.actors.internal.assembly.SimulationBuilder;
import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.Settings;
import io.qpsim.trace.Event;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortStatistics;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * One run: hosts on a network, in virtual time. Time passes only in {@link #run}, {@link #finish} and the calls that
 * wait. In the default, deterministic mode everything runs on the caller's thread, and the same seed and calls give the
 * same trace.
 *
 * <p>The first thread that uses a simulation owns it. A call from any other, unless {@link Node#spawn} started it,
 * throws {@link IllegalStateException}.
 */
public interface Simulation extends AutoCloseable {
    /** Why {@link #run} returned. */
    enum Outcome {
        /** No message is in flight and no timer is running, except those of daemons for which nothing waits. */
        IDLE,
        /** {@link #stop} was called. */
        STOPPED,
        /** See {@link #brokenInvariant}. */
        INVARIANT_BROKEN,
        /** The next timer lies beyond the {@link Builder#timeLimit time limit}. */
        TIME_LIMIT,
        /** Ten million events passed while virtual time stood still. */
        EVENT_LIMIT
    }

    /** How the deterministic runtime chooses among the messages of one instant. */
    enum Strategy {
        /** Each with the same chance. */
        UNIFORM,
        /** By random priorities of the actors, which reaches rare orders sooner. */
        PCT
    }

    /** Starts from iWARP, seed 1 and the default settings. */
    static Builder builder() {
        return new SimulationBuilder();
    }

    /** What all its hosts speak. */
    Transport transport();

    /** The source of every choice. */
    long seed();

    /** The links that join its hosts. */
    LinkSettings link();

    /** The host of this name. If there is none, it is added with the default profile and the next free address. */
    Host host(String name);

    /** Adds a host with the next free address, from 10.0.0.1. */
    Host addHost(String name, Profile profile);

    /** Adds a host. Its name and its address must be free, and its profile must fit the transport. */
    Host addHost(String name, Ipv4Address address, Profile profile);

    /** Gives the host of this name a link of its own. Call this before the host is added. */
    void setLink(String host, LinkSettings link);

    /** Adds a peer that may break any rule, with the next free address. */
    RawHost addRawHost(String name);

    /** Adds a peer that may break any rule. */
    RawHost addRawHost(String name, Ipv4Address address);

    /** Makes an RC QP on each host, {@link #connect(QueuePair, QueuePair, ConnectOptions) connects} them and waits. */
    Connection connect(Host client, Host server);

    /**
     * Connects two QPs through the connection manager, on port 7470, and waits until both are established. Both ends
     * give these options.
     *
     * @throws VerbsException if the connection fails
     */
    Connection connect(QueuePair active, QueuePair passive, ConnectOptions options);

    /**
     * {@link QueuePair#pair Pairs} two InfiniBand or RoCE QPs with each other, without the connection manager, and
     * waits until both are ready. Both take these attributes.
     */
    Connection pair(QueuePair first, QueuePair second, QpAttributes attributes);

    /**
     * Arms a fault from now on. Any callback or spawned thread may call this. It must fire before {@link #finish},
     * unless it hits by chance or is made {@link Fault.Armed#optional optional}.
     *
     * @throws IllegalArgumentException if it names no host of this simulation, or does not fit the transport
     */
    Fault.Armed inject(Fault fault);

    /** Adds an observer of every event from now on. Observers run one at a time, and may call only {@link #stop}. */
    void observe(Consumer<Event> observer);

    /** Counts from now on in meters whose names start with {@code qpsim.}. */
    void bindTo(MeterRegistry registry);

    /**
     * Runs until there is a reason to return. After IDLE or STOPPED it may be called again.
     *
     * @throws SimulatorBug if qpsim itself threw. What a thread, a callback or an observer throws comes out as it is
     */
    Outcome run();

    /**
     * {@link #run() Runs} for callbacks that expect something of a {@link Builder#live live} peer. The run is not IDLE
     * while {@code waiting} is true and a socket is open. Calls that wait need none of this.
     */
    Outcome run(BooleanSupplier waiting);

    /**
     * Runs until idle, and {@link #tearDown tears down}.
     *
     * @throws SimulationFailure if a spawned thread still waits, an invariant breaks, a limit is reached, a fault has
     *     not fired, or a connection or QP has failed and no call at either end has shown its application an error
     */
    void finish();

    /** The events whose detail is a {@link HostEvent.Finding}: the first of each kind on each host. */
    List<Event> findings();

    /** Makes {@link #finish} fail if there are {@link #findings}, as {@code --strict} does for a scenario. */
    void failOnFindings();

    /** Lets {@link #finish} pass though a connection or QP has failed and nothing has looked. */
    void ignoreUnobservedErrors();

    /** The first few timers that are running, soonest first, each with whose it is. For people. */
    List<String> pendingTimers();

    /** How many timers are running, apart from those that begin or end a crash or a dead link. */
    long runningTimers();

    /** Makes {@link #run} return. Any callback may call this. */
    void stop();

    /**
     * Makes every application let go of everything, runs until idle, and checks that nothing has leaked. No callback
     * runs again.
     */
    Outcome tearDown();

    /** The {@link HostEvent.InvariantBroken} that stopped the run. */
    Optional<Event> brokenInvariant();

    /** A seeded choice from 0 up to but not including the bound. Draws for one purpose never move those for another. */
    long draw(String purpose, long bound);

    /** The virtual time since the start. */
    long nowNanos();

    /** How many frames have been on the wire. */
    long packets();

    /** The work that has succeeded so far, for each host and opcode. */
    List<WorkStatistics> work();

    /** What each port of each switch has seen so far. */
    List<PortStatistics> switchPorts();

    /** A digest of every event so far, with its time, place and cause, and of each frame's headers and checksums. */
    String traceHash();

    /** Stops the actors and unwinds the spawned threads. It checks nothing: {@link #finish} does. */
    @Override
    void close();

    /** Describes a simulation. Each setter changes this builder. What is not set comes from the {@link #settings}. */
    interface Builder {
        /** The default is {@link Settings#defaults}. */
        Builder settings(Settings settings);

        /** The default is iWARP. */
        Builder transport(Transport transport);

        /** The profile of hosts that name none. */
        Builder profile(Profile profile);

        /** The default is 1. */
        Builder seed(long seed);

        /** The latency, rate and MTU of links that have none of their own. */
        Builder link(LinkSettings link);

        /**
         * Switches with buffers, in place of the one ideal switch. The hosts that exist when the first frame is sent
         * are dealt to its leaves in equal blocks, and later ones in turn.
         */
        Builder network(NetworkSettings network);

        /** The virtual time after which a run is stopped. */
        Builder timeLimit(Duration limit);

        /** Runs the actors on Pekko's thread pool. Time is still virtual, but the seed no longer fixes the order. */
        Builder concurrent(boolean concurrent);

        /**
         * Runs one host on the real clock and the caller's thread, with real peers behind sockets: iWARP over TCP, or
         * RoCEv2 over UDP. The host binds to its address, by default 127.0.0.1; if it cannot, adding it throws {@link
         * VerbsException}. Patterns name a peer by its address. The run is IDLE when nothing waits, no timer is due
         * within the time limit, and the sockets are closed or have been quiet for 250 ms.
         */
        Builder live(boolean live);

        /** The default is UNIFORM. */
        Builder strategy(Strategy strategy);

        /** Each frame takes a seeded time up to this much longer, without overtaking another. */
        Builder jitter(Duration most);

        /** The adapter reads the buffer of each Send and Write a seeded time after its post, up to this much. */
        Builder dmaDelay(Duration most);

        /** A builder that starts as this one stands. */
        Builder copy();

        /** Makes a simulation with no hosts. Close it after use. */
        Simulation build();
    }
}
