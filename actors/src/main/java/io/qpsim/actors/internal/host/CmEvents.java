package io.qpsim.actors.internal.host;

import io.qpsim.verbs.CmEvent;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The events of a host's listeners and QPs. Each can be polled from the host or from its owner, and leaves both. */
final class CmEvents {
    /** The queue of one listener, or of one connection of a QP. */
    static final class Queue {
        private final ArrayDeque<Entry> entries = new ArrayDeque<>(1);
        private final Runnable onPolled;

        Queue() {
            this(() -> {});
        }

        Queue(Runnable onPolled) {
            this.onPolled = onPolled;
        }
    }

    private record Entry(long number, Queue queue, CmEvent event) {}

    private final Map<Long, Entry> all = new LinkedHashMap<>();
    private long added;

    CmEvent add(Queue queue, CmEvent event) {
        Entry entry = new Entry(added++, queue, event);
        all.put(entry.number, entry);
        queue.entries.add(entry);
        return event;
    }

    Optional<CmEvent> poll() {
        return all.isEmpty() ? Optional.empty() : poll(all.values().iterator().next().queue);
    }

    Optional<CmEvent> poll(Queue queue) {
        Entry oldest = queue.entries.poll();
        if (oldest == null) {
            return Optional.empty();
        }
        all.remove(oldest.number);
        queue.onPolled.run();
        return Optional.of(oldest.event);
    }
}
