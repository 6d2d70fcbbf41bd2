package io.qpsim.scenarios.internal.cause;

import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.wire.WireEvent;
import java.util.HashMap;
import java.util.Map;

/** Knows which dead links and pause storms are over. A crash never is, because the host has lost its state. */
final class Outages {
    private final Map<Origin, Integer> underWay = new HashMap<>();
    private final Map<Origin, Long> lastEnd = new HashMap<>();

    void onInjected(Event event) {
        if (begins(event)) {
            underWay.merge(event.origin(), 1, Integer::sum);
        } else if (ends(event)) {
            underWay.computeIfPresent(event.origin(), (origin, count) -> count == 1 ? null : count - 1);
            lastEnd.put(event.origin(), event.id().number());
        }
    }

    /** Whether this is the start or the end of an outage, at a place where all were over before the other event. */
    boolean wasOverBefore(Event event, Event later) {
        return (begins(event) || ends(event))
                && !underWay.containsKey(event.origin())
                && lastEnd.getOrDefault(event.origin(), Long.MAX_VALUE)
                        < later.id().number();
    }

    private static boolean begins(Event event) {
        return says(event, "link down") || says(event, "pause storm");
    }

    private static boolean ends(Event event) {
        return says(event, "link up again")
                || says(event, "end of the link down")
                || says(event, "end of the pause storm");
    }

    private static boolean says(Event event, String start) {
        return event.detail() instanceof WireEvent.Injected injected
                && injected.what().startsWith(start);
    }
}
