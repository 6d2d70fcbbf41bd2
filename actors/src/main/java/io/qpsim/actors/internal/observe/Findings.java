package io.qpsim.actors.internal.observe;

import io.qpsim.trace.Event;
import io.qpsim.verbs.HostEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Keeps the first finding of each kind on each host. It is a monitor. */
public final class Findings implements Consumer<Event> {
    private record Sort(String host, HostEvent.Finding.Kind kind) {}

    private final Map<Sort, Event> first = new LinkedHashMap<>(0);

    @Override
    public void accept(Event event) {
        // A failing test for an interface is slow before Java 23, and every event comes here.
        if (event.detail() instanceof HostEvent.BufferInUse || event.detail() instanceof HostEvent.Noticed) {
            synchronized (this) {
                first.putIfAbsent(new Sort(event.origin().host(), ((HostEvent.Finding) event.detail()).kind()), event);
            }
        }
    }

    public synchronized List<Event> all() {
        return List.copyOf(first.values());
    }
}
