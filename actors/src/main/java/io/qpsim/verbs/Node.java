package io.qpsim.verbs;

import io.qpsim.codes.Errno;
import io.qpsim.trace.Event;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A machine on the network. Use it and its objects from its own callbacks, or while the simulation is not running;
 * {@link #execute} alone may be called from another node's callback.
 */
public interface Node {
    /** What logs, patterns and faults call it. */
    String name();

    /** Where others reach it. */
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
        /** Keeps the action from running. It does nothing if the action has run. */
        void cancel();
    }

    /**
     * Starts blocking code as a simulated thread of this node. Such threads run one at a time, and what one throws ends
     * the run.
     */
    void spawn(String name, Task task);

    /**
     * Starts a thread that may still be waiting when the simulation finishes, such as a server's. Its sleeps end only
     * while something else is going on or waits. Once the test and the other threads have ended, it is woken at most
     * 1,000 times.
     */
    void spawnDaemon(String name, Task task);

    /**
     * Waits until the poll gives something. It is tried whenever the {@link #onReady} callback would run. In a spawned
     * thread this lets the others go on; anywhere else it runs the simulation.
     *
     * @param what for the message if nothing can end the wait
     * @throws SimulationFailure if nothing can, or an invariant breaks meanwhile
     */
    <T> T await(String what, Supplier<Optional<T>> poll);

    /**
     * Waits for a call to return.
     *
     * @throws VerbsException if it fails
     */
    default void await(Call call) {
        Errno result = await("a call to return", call::result);
        if (result != Errno.SUCCESS) {
            throw new VerbsException(result, "the call failed");
        }
    }

    /** Waits for some virtual time to pass. */
    void sleep(Duration duration);

    /** Waits for a time in this range, which the seed chooses. */
    void sleep(Duration least, Duration most);

    /** Waits until the poll gives something, or gives nothing if this much virtual time passes first. */
    <T> Optional<T> within(Duration limit, Supplier<Optional<T>> poll);

    /** Raises a label that all hosts share. It stays raised. */
    void signal(String label);

    /** Waits until some host has {@link #signal signalled} the label. */
    void awaitSignal(String label);

    /** Listens for plain TCP over the simulated link. Port 0 takes a free one; one in use fails with EADDRINUSE. */
    OobListener oobListen(int port);

    /** Opens a plain TCP connection over the simulated link. Fails with EHOSTUNREACH if no host has the address. */
    OobSocket oobConnect(PortAddress peer);

    /** The code of a simulated thread. */
    interface Task {
        /** Whatever it throws ends the run, and comes out of the call that was running the simulation. */
        void run() throws Exception;
    }
}
