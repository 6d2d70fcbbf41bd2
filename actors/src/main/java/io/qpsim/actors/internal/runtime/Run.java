package io.qpsim.actors.internal.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.actors.internal.trace.EventLog;
import io.qpsim.actors.internal.trace.Invariants;
import io.qpsim.actors.internal.trace.Trace;
import io.qpsim.actors.internal.trace.UnobservedErrors;
import io.qpsim.config.LinkSettings;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.WentLive;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.streams.internal.tcp.TcpResets;
import io.qpsim.trace.Event;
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
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the hosts of one simulation share, and the decision when to stop. */
public final class Run {
    public enum Mode {
        DETERMINISTIC,
        CONCURRENT,
        LIVE
    }

    public record Options(
            long seed,
            LinkSettings link,
            Duration timeLimit,
            Mode mode,
            Simulation.Strategy strategy,
            Duration jitter,
            Duration dmaDelay) {}

    /** Tear-down starts timers of its own, for which the time limit need not leave room. None runs longer than this. */
    private static final Duration TIME_TO_TEAR_DOWN = Duration.ofHours(1);

    final Home home;
    final Set<SimThread> threads = Collections.synchronizedSet(new LinkedHashSet<>());

    private final Options options;
    private final Signals signals = new Signals();
    private long timeLimitNanos;
    private final VirtualClock clock = new VirtualClock();
    private final Trace trace = new Trace(clock, () -> halt(Simulation.Outcome.EVENT_LIMIT));
    private final Invariants invariants = new Invariants(trace, () -> halt(Simulation.Outcome.INVARIANT_BROKEN));
    private final UnobservedErrors unobserved = new UnobservedErrors();
    private final FaultTable faults;
    private final Network network;

    private final @Nullable RealTime realTime;
    private Gateway gateway = Gateway.NONE;
    private Runnable announcement = () -> {};

    private final Engine engine;
    private final Root root;
    private final AtomicReference<@Nullable Throwable> bug = new AtomicReference<>();
    private volatile Simulation.@Nullable Outcome halted;
    private volatile boolean closed;
    private volatile boolean running;
    private volatile @Nullable Throwable applicationFailure;
    private final AtomicReference<@Nullable Thread> owner = new AtomicReference<>();
    private Consumer<BooleanSupplier> driver = done -> {};
    private volatile boolean finishing;
    private boolean tornDown;

    public Run(Options options, Home home) {
        this.options = options;
        this.home = home;
        long seed = options.seed;
        timeLimitNanos = options.timeLimit.toNanos();
        faults = new FaultTable(seed);
        network = new Network(options.link, clock, trace, faults, new TcpResets());
        network.addJitter(options.jitter.toNanos(), new Dice(seed, "jitter"));
        realTime = options.mode == Mode.LIVE ? new RealTime(clock, timeLimitNanos) : null;
        engine = options.mode == Mode.CONCURRENT
                ? new PooledEngine(home.pool())
                : new SerialEngine(Policy.of(options.strategy, new Dice(seed, "scheduling")));
        EventLog.ifEnabled().ifPresent(trace::observe);
        trace.observe(invariants);
        trace.observe(unobserved);
        root = new Root(this);
        home.begin(root, engine);
    }

    public long seed() {
        return options.seed;
    }

    public Options options() {
        return options;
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

    public Site attach(String host, Ipv4Address address) {
        return new Site(this, network.attach(host, address));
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

    /** Starts the gateway of a live run. Observers that are added before it runs still hear that it is live. */
    public <G extends SimActor<?> & Gateway> void openTo(G peers, Site host, String madeUp) {
        gateway = peers;
        spawn(peers);
        announcement = () -> trace.record(
                EventId.NONE,
                host.origin(),
                new WentLive(requireNonNull(realTime).epochNanos(), madeUp));
    }

    /** Starts a host's top actor. Any thread may call this. */
    public void spawn(SimActor<?> actor) {
        root.self().tell(actor, EventId.NONE);
    }

    /** While the application is {@code waiting}, an open socket or a daemon's timer keeps the run from being idle. */
    public Simulation.Outcome untilHalted(BooleanSupplier waiting) {
        checkOwner();
        if (running) {
            throw new IllegalStateException("the simulation is running already");
        }
        running = true;
        announcement.run();
        announcement = () -> {};
        engine.run(new Engine.Pace() {
            @Override
            public boolean isHalted() {
                if (realTime != null && realTime.tick()) {
                    halt(Simulation.Outcome.TIME_LIMIT);
                }
                return halted != null;
            }

            @Override
            public void advance() {
                try {
                    if (realTime == null) {
                        advanceClock(waiting);
                    } else {
                        advanceLive(realTime, waiting.getAsBoolean());
                    }
                } catch (RuntimeException | Error e) {
                    fail(e);
                }
            }
        });
        running = false;
        Simulation.Outcome outcome = requireNonNull(halted);
        if (bug().isEmpty() && applicationFailure == null && outcome.compareTo(Simulation.Outcome.STOPPED) <= 0) {
            halted = null;
        }
        return outcome;
    }

    /** If there are several reasons, the gravest stands. */
    public synchronized void halt(Simulation.Outcome reason) {
        Simulation.Outcome earlier = halted;
        if (earlier == null || earlier.compareTo(Simulation.Outcome.STOPPED) <= 0) {
            halted = reason;
        }
        if (realTime != null) {
            realTime.wake();
        }
    }

    public void fail(Throwable thrown) {
        if (!thrown.equals(applicationFailure)) {
            bug.compareAndSet(null, thrown);
        }
        halt(Simulation.Outcome.STOPPED);
    }

    /** The user's own code has thrown: a thread, a callback or an observer. */
    public void failInApplication(Throwable thrown) {
        applicationFailure = requireNonNullElse(applicationFailure, thrown);
        halt(Simulation.Outcome.STOPPED);
    }

    public Optional<Throwable> applicationFailure() {
        return Optional.ofNullable(applicationFailure);
    }

    public boolean isRunning() {
        return running;
    }

    /**
     * The first thread to use the simulation owns it. That need not be the one that built it: JUnit may run a test on
     * another.
     */
    public void checkOwner() {
        if (closed) {
            throw new IllegalStateException("the simulation is closed");
        }
        SimThread.current().ifPresent(thread -> {
            throw new IllegalStateException(thread.name()
                    + " is a spawned thread; only the test may run, finish or close the simulation, or add hosts");
        });
        owner.compareAndSet(null, Thread.currentThread());
        if (!Thread.currentThread().equals(owner.get())) {
            throw new IllegalStateException("the thread "
                    + Thread.currentThread().getName() + " does not belong to the simulation; start it with spawn");
        }
    }

    /** Allows the owner, the callbacks and the spawned threads. */
    public void checkMember() {
        if (closed || !running) {
            checkOwner();
        }
    }

    /** Hands the simulation to the calling thread. */
    public void adopt() {
        owner.set(Thread.currentThread());
    }

    /** Says how the owner's waits run the simulation. */
    public void driveWith(Consumer<BooleanSupplier> untilDone) {
        driver = untilDone;
    }

    public void driveUntil(BooleanSupplier done) {
        driver.accept(done);
    }

    public Optional<Throwable> bug() {
        return Optional.ofNullable(bug.get());
    }

    public Optional<Event> brokenInvariant() {
        return invariants.broken();
    }

    public void expectNothingHeld() {
        tornDown = true;
        timeLimitNanos = Math.max(timeLimitNanos, clock.now() + TIME_TO_TEAR_DOWN.toNanos());
    }

    /** The test has no more to do. */
    public void beginToFinish() {
        finishing = true;
    }

    boolean isFinishing() {
        return finishing;
    }

    /** Exempts a host from the invariants: it has crashed, or is raw. */
    public void forget(String host) {
        invariants.exempt(host);
    }

    boolean isClosed() {
        return closed;
    }

    public void close() {
        if (closed) {
            return;
        }
        if (SimThread.current().isPresent()
                || (running && Thread.currentThread().equals(owner.get()))) {
            throw new IllegalStateException(
                    "only the test may close the simulation, not a callback or a spawned thread; use stop");
        }
        List<RuntimeException> failures = new ArrayList<>();
        for (SimThread thread : List.copyOf(threads)) {
            try {
                thread.close();
            } catch (RuntimeException e) {
                failures.add(e);
            }
        }
        closed = true;
        home.end(engine);
        realTime().ifPresent(RealTime::close);
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }

    private void advanceLive(RealTime real, boolean waiting) {
        if (Thread.currentThread().isInterrupted()) {
            failInApplication(new IllegalStateException("the live run was interrupted"));
        } else if (!real.advance(waiting, tornDown)) {
            halt(Simulation.Outcome.IDLE);
            if (clock.nextDeadline() == VirtualClock.NEVER) {
                invariants.checkIdle(tornDown);
            }
        }
    }

    private void advanceClock(BooleanSupplier waiting) {
        long next = clock.nextDeadline();
        if (next == VirtualClock.NEVER || (clock.hasOnlyDaemonTimers() && !waiting.getAsBoolean())) {
            halt(Simulation.Outcome.IDLE);
            invariants.checkIdle(tornDown);
        } else if (next > timeLimitNanos) {
            halt(Simulation.Outcome.TIME_LIMIT);
        } else {
            clock.fireInstant(next);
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
