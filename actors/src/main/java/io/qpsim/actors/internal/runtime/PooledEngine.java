package io.qpsim.actors.internal.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The concurrent runtime. It counts the mailboxes on the pool, and the worker that finishes last moves the clock. */
final class PooledEngine implements Engine {
    private final Executor pool;
    private final List<Runnable> waiting = new ArrayList<>();
    private @Nullable Pace pace;
    private int busy;

    PooledEngine(Executor pool) {
        this.pool = pool;
    }

    @Override
    public void execute(Runnable mailbox) {
        Pace current;
        synchronized (this) {
            current = pace;
            if (current == null || current.isHalted()) {
                waiting.add(mailbox);
                return;
            }
            busy++;
        }
        pool.execute(() -> {
            try {
                mailbox.run();
            } finally {
                finish(current);
            }
        });
    }

    @Override
    public void run(Pace current) {
        synchronized (this) {
            pace = current;
            busy = 1;
        }
        takeWaiting().forEach(this::execute);
        finish(current);
        awaitHalt();
    }

    @Override
    public synchronized List<Runnable> takeWaiting() {
        List<Runnable> taken = List.copyOf(waiting);
        waiting.clear();
        return taken;
    }

    /** The last worker keeps its count while it advances, so that no other can take itself for the last. */
    private void finish(Pace current) {
        while (true) {
            synchronized (this) {
                if (busy > 1 || current.isHalted()) {
                    if (--busy == 0) {
                        pace = null;
                        notifyAll();
                    }
                    return;
                }
            }
            current.advance();
        }
    }

    /** An interrupt is kept for the caller: returning while actors run would hand their state to two threads. */
    private synchronized void awaitHalt() {
        boolean interrupted = false;
        while (busy > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
