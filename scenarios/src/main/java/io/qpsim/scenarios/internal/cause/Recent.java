package io.qpsim.scenarios.internal.cause;

import static java.util.Objects.requireNonNull;

import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The latest events of some kind. They come in the order of their ids. */
final class Recent {
    private static final int SIZE = 512;

    private final @Nullable Event[] ring = new Event[SIZE];
    private long added;

    void add(Event event) {
        ring[(int) (added++ & (SIZE - 1))] = event;
    }

    Stream<Event> all() {
        return Stream.of(ring).flatMap(Stream::ofNullable);
    }

    Optional<Event> find(EventId id) {
        long low = Math.max(0, added - SIZE);
        long high = added - 1;
        while (low <= high) {
            long middle = (low + high) >>> 1;
            Event event = requireNonNull(ring[(int) (middle & (SIZE - 1))]);
            if (event.id().number() < id.number()) {
                low = middle + 1;
            } else if (event.id().number() > id.number()) {
                high = middle - 1;
            } else {
                return Optional.of(event);
            }
        }
        return Optional.empty();
    }
}
