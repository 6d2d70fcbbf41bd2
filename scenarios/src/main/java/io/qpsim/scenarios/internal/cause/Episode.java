package io.qpsim.scenarios.internal.cause;

import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.WireEvent;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The trouble of one connection, or of one QP or host that has none. Like events are counted, so it stays small. */
final class Episode {
    private static final int MOST_LINKS = 64;

    private record Likeness(Origin origin, Object kind) {}

    private final Map<Likeness, Chain.Link> links = new LinkedHashMap<>();

    private boolean injected;
    private @Nullable Event misuse;
    private @Nullable Event hindrance;
    private @Nullable Event fault;

    /** What the events of one episode have in common. */
    static Object keyOf(Origin origin) {
        return origin.connection() == null ? origin : origin.connection();
    }

    Optional<Event> fault() {
        return Optional.ofNullable(fault);
    }

    Optional<Event> misuse() {
        return Optional.ofNullable(misuse);
    }

    /** What has held work up since the last success there. */
    Optional<Event> hindrance() {
        return Optional.ofNullable(hindrance);
    }

    boolean hasFaultAt(Origin origin) {
        return links().stream()
                .map(Chain.Link::event)
                .anyMatch(event -> event.origin().equals(origin) && event.detail() instanceof HostEvent.Faulted);
    }

    Collection<Chain.Link> links() {
        return links.values();
    }

    /** Whether there is nothing like it yet, so that its causes are worth finding. */
    boolean add(Event event, Role role) {
        injected |= role == Role.INJECTION;
        misuse = role == Role.MISUSE && misuse == null ? event : misuse;
        hindrance = role == Role.HINDRANCE && hindrance == null ? event : hindrance;
        fault = role == Role.FAULT && fault == null ? event : fault;
        Likeness likeness = new Likeness(event.origin(), kindOf(event.detail()));
        if (links.computeIfPresent(likeness, (unused, link) -> link.again()) != null) {
            return false;
        }
        return put(likeness, event);
    }

    void addCause(Event cause) {
        put(new Likeness(cause.origin(), cause.id()), cause);
    }

    /** Whether nothing is left to tell, now that work has completed at this place. */
    boolean isOverAfterSuccessAt(Origin origin) {
        if (hindrance != null && hindrance.origin().equals(origin)) {
            hindrance = null;
        }
        return fault == null && hindrance == null && misuse == null && !injected;
    }

    private boolean put(Likeness likeness, Event event) {
        return links.size() < MOST_LINKS && links.putIfAbsent(likeness, new Chain.Link(event, 0)) == null;
    }

    private static Object kindOf(Event.Detail detail) {
        if (detail instanceof WireEvent.Sent sent) {
            return List.of(
                    sent.packet().op(), sent.transmission(), sent.faults().isEmpty());
        }
        if (detail instanceof WorkCompletion completion) {
            return List.of(completion.queue(), completion.status());
        }
        if (detail instanceof HostEvent.BufferInUse misuse) {
            return misuse.call();
        }
        if (detail instanceof AsyncEvent async) {
            return async.type();
        }
        return detail instanceof CmEvent cm ? cm.type() : detail;
    }
}
