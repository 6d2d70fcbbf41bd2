package io.qpsim.actors.internal.trace;

import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.ConnectionId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The failures of connections, and of QPs that have none, of which no application has been told. It is a monitor. */
public final class UnobservedErrors implements Consumer<Event> {
    private final Map<Object, Event> unobserved = new LinkedHashMap<>();
    /** One end may be told before the other has failed. */
    private final Set<ConnectionId> observed = new HashSet<>();

    @Override
    public void accept(Event event) {
        if (event.detail() instanceof HostEvent.ConnectionFailed) {
            add(event);
        }
    }

    /** A call has shown the application an error of this QP or connection. */
    public synchronized void onShown(Origin origin) {
        unobserved.remove(origin.withConnection(null));
        if (origin.connection() != null) {
            unobserved.remove(origin.connection());
            observed.add(origin.connection());
        }
    }

    public synchronized List<Event> all() {
        return List.copyOf(unobserved.values());
    }

    private synchronized void add(Event failure) {
        ConnectionId connection = failure.origin().connection();
        if (connection == null || !observed.contains(connection)) {
            unobserved.putIfAbsent(connection == null ? failure.origin() : connection, failure);
        }
    }
}
