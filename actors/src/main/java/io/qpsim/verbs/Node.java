package io.qpsim.verbs;

import io.qpsim.trace.Event;
import io.qpsim.wire.Ipv4Address;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * A machine on the network. Use it and its objects from its own callbacks, or while the simulation is not running; {@link #execute} alone may be called from another node's callback.
 */
public interface Node {
    String name();

    Ipv4Address address();

    /** Whether a {@code crash} fault has hit it. Its callbacks then never run again. */
    boolean hasCrashed();

    /** Sets what runs whenever there may be something new to poll, a state has changed or a call has returned. */
    void onReady(Runnable callback);

    /** Sets what is shown each completion, event or raw packet as it arrives. The item still waits to be polled. */
    void onArrival(Consumer<Event.Detail> observer);

    /** Runs the action as one of this node's callbacks, at the present virtual time. */
    void execute(Runnable action);

    /** Runs the action as one of this node's callbacks, after some virtual time. */
    Alarm after(Duration delay, Runnable action);

    /** An action that has yet to run. */
    interface Alarm {
        void cancel();
    }
}
