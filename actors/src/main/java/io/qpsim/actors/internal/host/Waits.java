package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.actors.internal.runtime.SimThread;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Node;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.SimulationFailure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The waiting calls of one host, on top of polling. A simulated thread parks; the test's own thread drives the
 * simulation.
 */
final class Waits {
    private static final int MOST_FRUITLESS_POLLS = 1_000_000;

    private final NodeActor<?> node;
    private final Run run;
    private final List<Wait<?>> waiting = new ArrayList<>(0);
    private final List<SimThread> unstarted = new ArrayList<>(0);

    private final Dice order;
    private final List<Runnable> watchers = new ArrayList<>(0);
    private int fruitlessPolls;
    private long pollingSince;

    private static final class Wait<T> {
        final Optional<SimThread> thread;
        final String what;
        final Supplier<Optional<T>> poll;
        final Runnable wake;
        Optional<T> result = Optional.empty();
        EventId endedBy = EventId.NONE;

        Wait(Optional<SimThread> thread, String what, Supplier<Optional<T>> poll, Runnable wake) {
            this.thread = thread;
            this.what = what;
            this.poll = poll;
            this.wake = wake;
        }

        boolean isOver() {
            result = result.isPresent() ? result : poll.get();
            return result.isPresent();
        }
    }

    Waits(NodeActor<?> node, Site site) {
        this.node = node;
        run = site.run();
        order = site.dice("order of threads");
    }

    /** Threads that are spawned together start in an order of the seed's choice too. */
    void spawn(SimThread thread) {
        unstarted.add(thread);
        node.execute(() -> unstarted.remove((int) order.below(unstarted.size())).resume());
    }

    <T> T await(String what, Supplier<Optional<T>> poll) {
        node.checkCaller();
        Optional<SimThread> thread = SimThread.current();
        if (thread.isEmpty() && run.owner().isRunning()) {
            throw new IllegalStateException("a callback must not wait (for " + what + "); poll, or use spawn");
        }
        Wait<T> wait = new Wait<>(
                thread,
                what,
                poll,
                () -> thread.ifPresentOrElse(
                        own -> node.execute(own::wake), () -> run.control().halt(Simulation.Outcome.STOPPED)));
        if (!wait.isOver()) {
            waiting.add(wait);
            try {
                thread.ifPresentOrElse(SimThread::park, () -> run.control().driveUntil(() -> wait.result.isPresent()));
            } finally {
                waiting.remove(wait);
            }
            // The waiter goes on in a later turn, but what it does next follows from what ended its wait.
            node.causedBy(wait.endedBy);
        }
        return wait.result.orElseThrow();
    }

    Node.Alarm watch(Runnable watcher) {
        watchers.add(watcher);
        return () -> watchers.remove(watcher);
    }

    /** Which of several threads gets an item, and goes first, is the seed's choice. */
    void advance() {
        fruitlessPolls = 0;
        watchers.forEach(Runnable::run);
        for (int left = waiting.size(); left > 0; left--) {
            Collections.swap(waiting, (int) order.below(left), left - 1);
            if (waiting.get(left - 1).isOver()) {
                Wait<?> over = waiting.remove(left - 1);
                over.endedBy = node.cause();
                over.wake.run();
            }
        }
    }

    /** Nothing moves while an application runs, so one that spins on a poll would never end. */
    void polled(boolean found) {
        if (found || pollingSince != node.now()) {
            pollingSince = node.now();
            fruitlessPolls = 0;
        } else if (++fruitlessPolls >= MOST_FRUITLESS_POLLS) {
            Optional<SimThread> thread = SimThread.current();
            SimulationFailure spin = new SimulationFailure(
                    Simulation.Outcome.EVENT_LIMIT,
                    thread.map(SimThread::name).orElse("the code on " + node.name())
                            + " has polled a million times without waiting, and nothing can happen until it waits; use await or sleep");
            thread.ifPresent(own -> own.fail(spin));
            throw spin;
        }
    }

    boolean anyMustEnd() {
        return waiting.stream().anyMatch(this::mustEnd);
    }

    Stream<String> describe() {
        return waiting.stream()
                .filter(this::mustEnd)
                .map(wait -> wait.thread
                                .map(thread -> thread.name() + " waits for " + wait.what)
                                .orElse("the test waits for " + wait.what + " on " + node.name())
                        + whyInVain(wait));
    }

    /** A crashed host's threads are gone, but the test may still wait there. */
    private boolean mustEnd(Wait<?> wait) {
        return wait.thread.isEmpty() || !(node.hasCrashed() || wait.thread.get().isDaemon());
    }

    private String whyInVain(Wait<?> wait) {
        if (node.hasCrashed()) {
            return ", which has crashed";
        }
        if (node.isTornDown()) {
            return ", which has been torn down";
        }
        return !run.control().hasBrokenAnInvariant() && wait.isOver()
                ? ", which has come about elsewhere; wait on the host that it belongs to"
                : "";
    }
}
