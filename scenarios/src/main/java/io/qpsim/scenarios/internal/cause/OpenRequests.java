package io.qpsim.scenarios.internal.cause;

import io.qpsim.codes.Errno;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.ConnectionId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Connect requests that an application has not answered. Doing nothing leaves no event, so one is made up for it. */
final class OpenRequests {
    private static final int MOST = 1024;
    private static final HostEvent.Stalled UNANSWERED = new HostEvent.Stalled(
            "the connect request arrived, but the application neither accepted nor rejected it", List.of());

    private final Map<ConnectionId, Event> requests = new LinkedHashMap<>();

    static boolean isUnanswered(Event event) {
        return UNANSWERED.equals(event.detail());
    }

    void onCall(Event call) {
        if (!requests.isEmpty()
                && call.detail() instanceof HostEvent.Called called
                && (called.call().contains("accept") || called.call().contains("reject"))) {
            ConnectionId connection = call.origin().connection();
            if (connection == null) {
                requests.values()
                        .removeIf(request ->
                                request.origin().host().equals(call.origin().host()));
            } else {
                requests.remove(connection);
            }
        }
    }

    /** If the event ends a connect that has waited in vain for an answer, this gives an event that says so. */
    Optional<Event> onCmEvent(Event event, CmEvent cm) {
        if (cm.type() == CmEventType.CONNECT_REQUEST) {
            requests.put(cm.connection(), event);
            if (requests.size() > MOST) {
                requests.remove(requests.keySet().iterator().next());
            }
            return Optional.empty();
        }
        return Optional.ofNullable(requests.remove(cm.connection()))
                .filter(request -> cm.status() == Errno.ETIMEDOUT)
                .map(request ->
                        new Event(request.id(), request.cause(), request.timeNanos(), request.origin(), UNANSWERED));
    }
}
