package io.qpsim.actors.internal.host;

import io.qpsim.trace.Event;

/** An application of a host's beside the one that owns its callbacks: a program. It runs in the host's turns. */
public interface Client {
    /** Whether the completion or event is this client's alone. It may take note of others too. */
    boolean claims(Event.Detail item);

    /** Something may have changed. */
    void advance();

    /** Whether the run must not end before it has. */
    boolean isAwaited();

    /** What it waits for. */
    String describe();

    void kill();
}
