package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.actors.internal.runtime.SimThread;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.streams.internal.run.Dice;
import io.qpsim.verbs.Simulation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The waiting calls of one host, on top of polling. A simulated thread parks; the test's own thread drives the simulation. */
final class Waits {
    private final NodeActor<?> node;
    private final Run run;
    private final List<Wait<?>> waiting = new ArrayList<>(0);
    private final List<SimThread> unstarted = new ArrayList<>(0);
    private final Dice order;

    private static final class Wait<T> {
        final String who;
        final String what;
        final Supplier<Optional<T>> poll;
        final Runnable wake;
        Optional<T> result = Optional.empty();

        Wait(String who, String what, Supplier<Optional<T>> poll, Runnable wake) {
            this.who = who;
            this.what = what;
            this.poll = poll;
            this.wake = wake;
        }

        boolean isOver() {
            result = poll.get();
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
        if (thread.isEmpty() && run.isRunning()) {
            throw new IllegalStateException("a callback must not wait (for " + what + "); poll, or use spawn");
        }
        Wait<T> wait = thread.map(own -> new Wait<>(own.name(), what, poll, () -> node.execute(own::resume)))
                .orElseGet(() -> new Wait<>(
                        "the test", what + " on " + node.name(), poll, () -> run.halt(Simulation.Outcome.STOPPED)));
        if (!wait.isOver()) {
            waiting.add(wait);
            try {
                thread.ifPresentOrElse(SimThread::park, () -> run.driveUntil(() -> wait.result.isPresent()));
            } finally {
                waiting.remove(wait);
            }
        }
        return wait.result.orElseThrow();
    }

    /** Which of several threads gets an item, and goes first, is the seed's choice. */
    void advance() {
        for (int left = waiting.size(); left > 0; left--) {
            Collections.swap(waiting, (int) order.below(left), left - 1);
            if (waiting.get(left - 1).isOver()) {
                waiting.remove(left - 1).wake.run();
            }
        }
    }

    Stream<String> describe() {
        return waiting.stream().map(wait -> wait.who + " waits for " + wait.what);
    }
}
