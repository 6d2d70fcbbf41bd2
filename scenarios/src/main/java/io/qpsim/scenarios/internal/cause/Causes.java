package io.qpsim.scenarios.internal.cause;

import static java.util.Comparator.comparing;

import io.qpsim.streams.internal.model.Progress;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows events back to their causes, as far as they are recent. */
final class Causes {
    private static final int MOST_CAUSES = 32;
    private static final int LONGEST_RUN_UP = 12;

    private final Recent events = new Recent();
    /** Apart from the rest, because a long message is posted many packets before its last. */
    private final Recent calls = new Recent();

    void add(Event event, Role role) {
        (role == Role.CALL ? calls : events).add(event);
    }

    /** Back to the call that began it, without the driver's part. */
    List<Event> of(Event effect) {
        List<Event> causes = new ArrayList<>();
        Optional<Event> cause = causeOf(effect);
        for (int steps = 0; cause.isPresent() && steps < MOST_CAUSES; steps++) {
            Event event = cause.get();
            Role role = Role.of(event.detail());
            if (role != Role.ROUTINE || event.detail() instanceof WireEvent.Sent) {
                causes.add(event);
            }
            cause = role == Role.CALL ? Optional.empty() : causeOf(event);
        }
        return causes;
    }

    /** An invariant breaks in a race, whose other side is no cause. So this gives the connection's latest steps. */
    List<Event> runUpTo(Event broken) {
        return latestSteps(
                event -> Episode.keyOf(event.origin()).equals(Episode.keyOf(broken.origin())) && !event.equals(broken));
    }

    /** What a host last did and suffered on one connection. */
    List<Event> stepsOf(String host, ConnectionId connection) {
        return latestSteps(event -> event.origin().host().equals(host)
                && connection.equals(event.origin().connection()));
    }

    /** A TID has no connection of its own, but it is taken in the same step as its endpoint. */
    Optional<ConnectionId> connectionOfLeak(Event leak) {
        return causeOf(leak)
                .filter(taken -> !taken.cause().equals(EventId.NONE))
                .flatMap(taken -> events.all()
                        .filter(event -> event.cause().equals(taken.cause()))
                        .flatMap(event -> Stream.ofNullable(event.origin().connection()))
                        .findFirst());
    }

    private List<Event> latestSteps(Predicate<Event> concerned) {
        return Stream.concat(events.all(), calls.all())
                .filter(concerned)
                .filter(event -> Role.of(event.detail()) != Role.ROUTINE
                        || event.detail() instanceof Progress.Remark
                        || event.detail() instanceof Progress.EndpointMoved
                        || (event.detail() instanceof WireEvent.Sent sent
                                && sent.packet().op() != Op.TCP_ACK))
                .sorted(comparing(event -> -event.id().number()))
                .limit(LONGEST_RUN_UP)
                .toList();
    }

    Optional<Event> causeOf(Event effect) {
        return events.find(effect.cause()).or(() -> calls.find(effect.cause()));
    }

    Optional<Event> eventOf(Event.Detail detail) {
        return events.all().filter(event -> event.detail().equals(detail)).findFirst();
    }

    Optional<Event> disconnectOf(@Nullable String host) {
        return events.all()
                .filter(event -> event.origin().host().equals(host)
                        && event.detail() instanceof CmEvent cm
                        && cm.type() == CmEventType.DISCONNECTED)
                .max(comparing(event -> event.id().number()));
    }
}
