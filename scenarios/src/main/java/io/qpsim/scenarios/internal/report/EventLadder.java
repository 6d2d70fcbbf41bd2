package io.qpsim.scenarios.internal.report;

import io.qpsim.codes.Transport;
import io.qpsim.trace.Event;
import java.util.List;

/** Makes the ladder of a run that has no scenario. Its hosts get their lanes as they appear. */
public final class EventLadder {
    private EventLadder() {}

    public static Ladder of(List<Event> events, Transport transport) {
        Excerpt excerpt = new Excerpt();
        EventItem.Maker items = new EventItem.Maker(transport);
        events.forEach(event -> excerpt.add(items.next(event)));
        return excerpt.finish(List.of());
    }
}
