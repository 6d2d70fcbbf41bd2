package io.qpsim.actors.internal.runtime;

import static java.util.Objects.requireNonNullElse;

import io.qpsim.codes.WcStatus;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.ConnectionId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The failures of connections, and of QPs that have none, that nothing has observed. It is a monitor.
 *
 * <p>A failure and what it does to the peer are one incident, which one look at either end observes. A new incident
 * begins once a QP is back at work, and with each bad request of a QP's own, which no peer can have caused.
 */
public final class UnobservedErrors implements Consumer<Event> {
    /** It may be observed before it has a failure: one end may be told before the other has failed. */
    private static final class Incident {
        final Object place;
        boolean failed;
        boolean observed;
        boolean over;

        Incident(Object place) {
            this.place = place;
        }
    }

    private final Map<Incident, Event> unobserved = new LinkedHashMap<>();
    /** By connection, or by QP where there is none. */
    private final Map<Object, Incident> ongoing = new HashMap<>();

    private final Map<Origin, Incident> latestOfQp = new HashMap<>();
    private final Set<Origin> withBadRequest = new HashSet<>();
    /** A completion or an event may be read after its QP has recovered and failed again. */
    private final IdentityHashMap<Event.Detail, Incident> unread = new IdentityHashMap<>();

    @Override
    public void accept(Event event) {
        Event.Detail detail = event.detail();
        if (detail instanceof HostEvent.ConnectionFailed) {
            onFailure(event);
        } else if (detail instanceof HostEvent.Faulted fault && fault.rules().contains(Rules.QP_4_SEND_ERROR)) {
            onBadRequest(event.origin());
        } else if (detail instanceof Progress.QpMoved move) {
            onMoved(event.origin(), move.to().name());
        } else if (detail instanceof WorkCompletion wc && wc.status() != WcStatus.SUCCESS) {
            onQueued(event, wc.status() != WcStatus.WR_FLUSH_ERR);
        } else if (detail instanceof AsyncEvent async
                && async.type().isError()
                && async.qp().isPresent()) {
            onQueued(event, false);
        }
    }

    /** The present error of this QP or connection has been seen. */
    public synchronized void onShown(Origin origin) {
        observe(incidentAt(origin));
    }

    /** An error completion or event of this QP has been seen. */
    public synchronized void onShown(Origin origin, Event.Detail item) {
        Incident incident = unread.remove(item);
        observe(incident != null ? incident : incidentAt(origin));
    }

    public synchronized void onShown(ConnectionId connection) {
        observe(ongoing.computeIfAbsent(connection, Incident::new));
    }

    public synchronized boolean hasObserved(ConnectionId connection) {
        Incident incident = ongoing.get(connection);
        return incident != null
                && incident.observed
                && unobserved.keySet().stream().noneMatch(other -> other.place.equals(connection));
    }

    /** The first failure of each incident. */
    public synchronized List<Event> all() {
        return List.copyOf(unobserved.values());
    }

    private synchronized void onBadRequest(Origin origin) {
        withBadRequest.add(qpOf(origin));
    }

    private synchronized void onFailure(Event failure) {
        Origin origin = failure.origin();
        Incident incident = ongoing.computeIfAbsent(placeOf(origin), Incident::new);
        if (withBadRequest.remove(qpOf(origin))) {
            Incident own = new Incident(incident.place);
            if (!incident.failed || incident.observed) {
                ongoing.put(own.place, own);
            }
            incident = own;
        }
        if (origin.qp() != null) {
            latestOfQp.put(qpOf(origin), incident);
        }
        incident.failed = true;
        if (!incident.observed) {
            unobserved.putIfAbsent(incident, failure);
        }
    }

    /** The state is iWARP's or InfiniBand's. */
    private synchronized void onMoved(Origin origin, String state) {
        Incident incident = latestOfQp.get(qpOf(origin));
        if (incident == null || incident.over) {
            return;
        }
        // Until the QP is back at work, its peer may still fail for the old reason.
        boolean hasPeer = incident.place instanceof ConnectionId;
        if (state.equals("RTR")
                || state.equals("RTS")
                || (!hasPeer && (state.equals("INIT") || state.equals("IDLE")))) {
            incident.over = true;
            ongoing.remove(incident.place, incident);
        }
    }

    private synchronized void onQueued(Event event, boolean followsItsFailure) {
        Incident latest = followsItsFailure ? latestOfQp.get(qpOf(event.origin())) : null;
        unread.put(event.detail(), latest != null && latest.failed ? latest : incidentAt(event.origin()));
    }

    private Incident incidentAt(Origin origin) {
        Incident latest = latestOfQp.get(qpOf(origin));
        if (latest != null
                && latest.failed
                && !latest.over
                && (latest.place.equals(placeOf(origin)) || latest.place.equals(qpOf(origin)))) {
            return latest;
        }
        Incident incident = ongoing.computeIfAbsent(placeOf(origin), Incident::new);
        if (origin.qp() != null) {
            latestOfQp.put(qpOf(origin), incident);
        }
        return incident;
    }

    private void observe(Incident incident) {
        incident.observed = true;
        unobserved.remove(incident);
    }

    private static Object placeOf(Origin origin) {
        return requireNonNullElse(origin.connection(), origin);
    }

    private static Origin qpOf(Origin origin) {
        return origin.withConnection(null);
    }
}
