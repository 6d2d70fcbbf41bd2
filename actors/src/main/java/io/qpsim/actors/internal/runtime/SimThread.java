package io.qpsim.actors.internal.runtime;

import io.qpsim.verbs.Node;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Blocking application code. It has a real thread, but runs only while its host's actor waits for it, so it is part of
 * that actor's turn.
 */
public final class SimThread {
    private static final ThreadLocal<@Nullable SimThread> CURRENT = new ThreadLocal<>();

    /** Each finally block that waits takes one. */
    private static final int MOST_UNWINDINGS = 10_000;
    /** Enough to serve what is still on its way, and an end to daemons that keep each other busy. */
    private static final int MOST_TURNS_AFTER_THE_END = 1000;

    /**
     * Unwinds a thread whose simulation has closed. It is an Error so that an application's own handlers let it pass.
     */
    private static final class Closed extends Error {}

    private final Run run;
    private final Node host;
    private final boolean daemon;
    private final Thread thread;
    private final Semaphore mayRun = new Semaphore(0);
    private final Semaphore hasYielded = new Semaphore(0);
    private boolean closing;
    private boolean ended;
    private int unwindings;
    private int turnsAfterTheEnd;

    public SimThread(Run run, Node host, String name, boolean daemon, Node.Task task) {
        this.run = run;
        this.host = host;
        this.daemon = daemon;
        thread = new Thread(() -> live(task), name);
        thread.setDaemon(true);
        run.threads.add(this);
    }

    public static Optional<SimThread> current() {
        return Optional.ofNullable(CURRENT.get());
    }

    public String name() {
        return thread.getName();
    }

    public boolean isOf(Node node) {
        return host.equals(node);
    }

    public boolean isDaemon() {
        return daemon;
    }

    /** Whether the run must not end while it waits. */
    boolean isAwaited() {
        return !daemon && !host.hasCrashed();
    }

    /** Ends a wait; but a daemon that has outlasted everything else is left waiting. */
    public void wake() {
        if (daemon && run.control().isFinishing() && ++turnsAfterTheEnd > MOST_TURNS_AFTER_THE_END) {
            if (List.copyOf(run.threads).stream().noneMatch(SimThread::isAwaited)) {
                return;
            }
            turnsAfterTheEnd = 0;
        }
        resume();
    }

    /** Lets it run until it waits or ends. */
    public void resume() {
        if (thread.getState() == Thread.State.NEW) {
            thread.start();
        } else {
            mayRun.release();
        }
        hasYielded.acquireUninterruptibly();
        try {
            if (ended) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Called by the thread itself. It returns when it is resumed. */
    public void park() {
        if (!closing || ++unwindings > MOST_UNWINDINGS) {
            hasYielded.release();
            mayRun.acquireUninterruptibly();
        }
        if (closing) {
            throw new Closed();
        }
    }

    /** Called by the thread itself. It ends the run, whatever the application would have caught. */
    public void fail(Throwable failure) {
        if (!closing) {
            run.control().failInApplication(failure);
        }
        park();
    }

    void close() {
        closing = true;
        if (thread.getState() != Thread.State.NEW) {
            resume();
        }
        if (unwindings > MOST_UNWINDINGS) {
            throw new IllegalStateException(
                    "the thread " + name()
                            + " cannot be ended, and stays parked: it catches Throwable or Error and goes on; catch Exception instead");
        }
    }

    private void live(Node.Task task) {
        CURRENT.set(this);
        try {
            task.run();
        } catch (Throwable thrown) {
            if (!closing) {
                run.control().failInApplication(thrown);
            }
        }
        run.threads.remove(this);
        ended = true;
        hasYielded.release();
    }
}
