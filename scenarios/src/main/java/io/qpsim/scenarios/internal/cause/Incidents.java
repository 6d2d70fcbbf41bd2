package io.qpsim.scenarios.internal.cause;

import io.qpsim.actors.internal.runtime.UnobservedErrors;
import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.wire.ConnectionId;
import java.util.List;

/** Groups a run's failures as a Java test's are grouped, and keeps those that no expectation has matched. */
public final class Incidents {
    private final UnobservedErrors errors = new UnobservedErrors();

    public void accept(Event event) {
        errors.accept(event);
    }

    public void onMatched(ConnectionId connection) {
        errors.onShown(connection);
    }

    public void onMatched(Origin qp) {
        errors.onShown(qp);
    }

    public void onMatched(Origin qp, Event.Detail item) {
        errors.onShown(qp, item);
    }

    public boolean hasObserved(ConnectionId connection) {
        return errors.hasObserved(connection);
    }

    public List<Event> unobserved() {
        return errors.all();
    }
}
