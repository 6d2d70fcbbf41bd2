package io.qpsim.actors.internal.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.verbs.Simulation;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Moves a run's time on, and decides when it stops. */
public final class Control {
    /** Tear-down starts timers of its own, for which the time limit need not leave room. None runs longer than this. */
    private static final Duration TIME_TO_TEAR_DOWN = Duration.ofHours(1);

    private final VirtualClock clock;
    private final @Nullable RealTime realTime;
    private final Engine engine;
    private final Owner owner;
    private final AtomicReference<@Nullable Throwable> bug = new AtomicReference<>();
    private volatile Simulation.@Nullable Outcome halted;
    private volatile @Nullable Throwable applicationFailure;
    private volatile boolean finishing;
    private long timeLimitNanos;
    private boolean tornDown;
    private Runnable beforeRunning = () -> {};
    private Runnable onIdle = () -> {};
    private BooleanSupplier lastLook = () -> false;
    private Consumer<BooleanSupplier> driver = done -> {};

    Control(VirtualClock clock, @Nullable RealTime realTime, Engine engine, Owner owner, Duration timeLimit) {
        this.clock = clock;
        this.realTime = realTime;
        this.engine = engine;
        this.owner = owner;
        timeLimitNanos = timeLimit.toNanos();
    }

    /** While the application is {@code waiting}, an open socket or a daemon's timer keeps the run from being idle. */
    public Simulation.Outcome untilHalted(BooleanSupplier waiting) {
        owner.check();
        if (owner.isRunning) {
            throw new IllegalStateException("the simulation is running already");
        }
        owner.isRunning = true;
        beforeRunning.run();
        beforeRunning = () -> {};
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
        owner.isRunning = false;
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

    public Optional<Throwable> bug() {
        return Optional.ofNullable(bug.get());
    }

    public Optional<Throwable> applicationFailure() {
        return Optional.ofNullable(applicationFailure);
    }

    public boolean hasBrokenAnInvariant() {
        return halted == Simulation.Outcome.INVARIANT_BROKEN;
    }

    /** Sets what runs once, when the simulation next starts to run. */
    public void beforeRunning(Runnable action) {
        beforeRunning = action;
    }

    /** Sets what runs when no message is in flight and no timer is left. */
    public void whenIdle(Runnable check) {
        onIdle = check;
    }

    /** Sets what is asked before that. It answers true if it has sent a message, and so the run goes on. */
    public void beforeIdle(BooleanSupplier goesOn) {
        lastLook = goesOn;
    }

    /** Says how the owner's waits run the simulation. */
    public void driveWith(Consumer<BooleanSupplier> untilDone) {
        driver = untilDone;
    }

    public void driveUntil(BooleanSupplier done) {
        driver.accept(done);
    }

    /** The test has no more to do. */
    public void beginToFinish() {
        finishing = true;
    }

    public void beginTearDown() {
        tornDown = true;
        timeLimitNanos = Math.max(timeLimitNanos, clock.now() + TIME_TO_TEAR_DOWN.toNanos());
    }

    public long timeLimitNanos() {
        return timeLimitNanos;
    }

    public boolean isTornDown() {
        return tornDown;
    }

    boolean isFinishing() {
        return finishing;
    }

    private void advanceLive(RealTime real, boolean waiting) {
        if (Thread.currentThread().isInterrupted()) {
            failInApplication(new IllegalStateException("the live run was interrupted"));
        } else if (!real.advance(waiting, tornDown)) {
            halt(Simulation.Outcome.IDLE);
            if (clock.nextDeadline() == VirtualClock.NEVER) {
                onIdle.run();
            }
        }
    }

    private void advanceClock(BooleanSupplier waiting) {
        long next = clock.nextDeadline();
        if (next == VirtualClock.NEVER || (clock.hasOnlyDaemonTimers() && !waiting.getAsBoolean())) {
            if (!lastLook.getAsBoolean()) {
                halt(Simulation.Outcome.IDLE);
                onIdle.run();
            }
        } else if (next > timeLimitNanos) {
            halt(Simulation.Outcome.TIME_LIMIT);
        } else {
            clock.fireInstant(next);
        }
    }
}
