package io.qpsim.scenarios.internal.run;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A queue from which a step takes the oldest item that it wants, and leaves the rest for later steps. */
public final class Mailbox<T> {
    private final Supplier<Optional<T>> poll;
    private final ArrayDeque<T> passedOver = new ArrayDeque<>(0);

    Mailbox(Supplier<Optional<T>> poll) {
        this.poll = poll;
    }

    public Optional<T> take(Predicate<T> wanted) {
        for (Iterator<T> earlier = passedOver.iterator(); earlier.hasNext(); ) {
            T item = earlier.next();
            if (wanted.test(item)) {
                earlier.remove();
                return Optional.of(item);
            }
        }
        Optional<T> next = poll.get();
        while (next.isPresent() && !wanted.test(next.get())) {
            passedOver.add(next.get());
            next = poll.get();
        }
        return next;
    }

    /** Polls until nothing is left, and keeps it all for later steps. Returns how many it found. */
    public long drain() {
        long before = passedOver.size();
        for (Optional<T> next = poll.get(); next.isPresent(); next = poll.get()) {
            passedOver.add(next.get());
        }
        return passedOver.size() - before;
    }

    /** Whether something has been polled that no step has taken. */
    public boolean holdsAny() {
        return !passedOver.isEmpty();
    }
}
