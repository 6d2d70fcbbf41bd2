package io.qpsim.scenarios.internal.report;

import io.qpsim.codes.Transport;
import io.qpsim.trace.Event;
import java.util.List;

/** Makes the ladder of a run that has no scenario. Its hosts get their lanes as they appear. */
public final class EventLadder {
    private EventLadder() {}

    public static Ladder of(List<Event> events, Transport transport) {
        Excerpt excerpt = new Excerpt();
        events.forEach(event -> excerpt.add(new EventItem(event, transport)));
        return excerpt.finish(List.of());
    }
}
