package io.qpsim.actors.internal.assembly;

import io.qpsim.trace.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.apache.pekko.stream.QueueOfferResult;
import org.apache.pekko.stream.javadsl.SourceQueueWithComplete;

/**
 * Passes a run's events on to streams. It is also the run's thread pool, and holds the actors back while any stream is
 * too far behind. Time is virtual, so that loses nothing, and no thread blocks.
 */
final class Subscribers implements Consumer<Event>, Executor {
    private static final int MOST_BEHIND = 1024;

    private final Executor pool;
    private final List<Subscriber> subscribers = new ArrayList<>();
    private final List<Runnable> heldBack = new ArrayList<>();
    private boolean closed;

    private static final class Subscriber {
        final SourceQueueWithComplete<List<Event>> queue;
        List<Event> unsent = new ArrayList<>();
        boolean offering;

        Subscriber(SourceQueueWithComplete<List<Event>> queue) {
            this.queue = queue;
        }
    }

    Subscribers(Executor pool) {
        this.pool = pool;
    }

    synchronized void add(SourceQueueWithComplete<List<Event>> queue) {
        Subscriber subscriber = new Subscriber(queue);
        subscribers.add(subscriber);
        var unused = queue.watchCompletion().whenCompleteAsync((done, failure) -> remove(subscriber), pool);
        offerNext(subscriber);
    }

    /** Each stream completes after the events that it has yet to take, and holds nothing back any more. */
    synchronized void close() {
        closed = true;
        subscribers.forEach(this::offerNext);
        release();
    }

    @Override
    public synchronized void accept(Event event) {
        for (Subscriber subscriber : closed ? List.<Subscriber>of() : subscribers) {
            subscriber.unsent.add(event);
            offerNext(subscriber);
        }
    }

    @Override
    public synchronized void execute(Runnable turn) {
        heldBack.add(turn);
        release();
    }

    /** A queue allows one offer at a time, so each takes all that has gathered meanwhile. */
    private void offerNext(Subscriber subscriber) {
        if (subscriber.offering) {
            return;
        }
        if (!subscriber.unsent.isEmpty()) {
            subscriber.offering = true;
            var unused = subscriber
                    .queue
                    .offer(subscriber.unsent)
                    .whenCompleteAsync(
                            (result, failure) -> onOffered(
                                    subscriber, QueueOfferResult.enqueued().equals(result)),
                            pool);
            subscriber.unsent = new ArrayList<>();
        } else if (closed) {
            subscriber.queue.complete();
        }
    }

    private synchronized void onOffered(Subscriber subscriber, boolean taken) {
        if (taken) {
            subscriber.offering = false;
            offerNext(subscriber);
            release();
        } else {
            remove(subscriber);
        }
    }

    private synchronized void remove(Subscriber subscriber) {
        subscribers.remove(subscriber);
        release();
    }

    private void release() {
        if (closed || subscribers.stream().allMatch(subscriber -> subscriber.unsent.size() < MOST_BEHIND)) {
            heldBack.forEach(pool::execute);
            heldBack.clear();
        }
    }
}
