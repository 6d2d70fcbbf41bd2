package io.qpsim.streams.internal.model;

import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;

/** The run as one actor sees it while it handles a message. Its timers fire in later turns of that actor. */
public interface Turn extends Clock {
    /** The event that led to what the actor does now. */
    EventId cause();

    void causedBy(EventId cause);

    /** Records an event, which becomes the cause of what the actor does next. */
    EventId emit(Origin origin, Event.Detail detail);

    /** Sends a message as a consequence of what the actor is doing. */
    default <M> void tell(Recipient<M> target, M message) {
        target.tell(message, cause());
    }

    /** Records an event that leads to nothing. */
    void note(Origin origin, Event.Detail detail);
}
