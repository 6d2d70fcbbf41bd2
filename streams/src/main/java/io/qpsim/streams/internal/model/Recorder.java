package io.qpsim.streams.internal.model;

import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;

/** Takes events into the trace. */
public interface Recorder {
    EventId record(EventId cause, Origin origin, Event.Detail detail);
}
