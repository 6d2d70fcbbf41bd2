package io.qpsim.actors.internal.runtime;

import java.util.List;
import java.util.concurrent.Executor;

/** Runs the mailboxes that Pekko finds ready. They wait unless {@link #run} is being called. */
interface Engine extends Executor {
    /** What an engine asks of its run. */
    interface Pace {
        boolean isHalted();

        /** Called when no message is in flight. Fires the next timers, or halts. */
        void advance();
    }

    /** Returns once the pace has halted and no actor is running. */
    void run(Pace pace);

    /** Takes the mailboxes that are left. */
    List<Runnable> takeWaiting();
}
