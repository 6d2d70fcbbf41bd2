package io.qpsim.actors.internal.runtime;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Who may use a simulation. The first thread to do so owns it, since JUnit may run a test on another than built it. */
public final class Owner {
    private final AtomicReference<@Nullable Thread> thread = new AtomicReference<>();
    private volatile boolean closed;
    volatile boolean isRunning;

    public void check() {
        if (closed) {
            throw new IllegalStateException("the simulation is closed");
        }
        SimThread.current().ifPresent(spawned -> {
            throw new IllegalStateException(spawned.name()
                    + " is a spawned thread; only the test may run, finish or close the simulation, or add hosts");
        });
        thread.compareAndSet(null, Thread.currentThread());
        if (!Thread.currentThread().equals(thread.get())) {
            throw new IllegalStateException("the thread "
                    + Thread.currentThread().getName() + " does not belong to the simulation; start it with spawn");
        }
    }

    /** Allows the owner, the callbacks and the spawned threads. */
    public void checkMember() {
        if (closed || !isRunning) {
            check();
        }
    }

    /** Hands the simulation to the calling thread. */
    public void adopt() {
        thread.set(Thread.currentThread());
    }

    /** Whether the owner is in a call that runs the actors. */
    public boolean isRunning() {
        return isRunning;
    }

    public boolean hasClosed() {
        return closed;
    }

    void checkMayClose() {
        if (SimThread.current().isPresent()
                || (isRunning && Thread.currentThread().equals(thread.get()))) {
            throw new IllegalStateException(
                    "only the test may close the simulation, not a callback or a spawned thread; use stop");
        }
    }

    void close() {
        closed = true;
    }
}
