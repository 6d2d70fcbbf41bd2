package io.qpsim.verbs;

import io.qpsim.trace.Event;
import java.util.Optional;
import java.util.OptionalInt;

/** A program that a host {@link Host#exec runs}. If it ends badly and nothing asks how, finishing fails. */
public interface Program {
    /** What was run. */
    Command command();

    /** Empty while it runs, and if qpsim has stopped it. After a signal it is 128 and the signal's number. */
    OptionalInt exitStatus();

    /** Whether a signal ended it. */
    boolean wasSignalled();

    /** Why qpsim had to stop it, as when it passed a destroyed object to a call. */
    Optional<String> failure();

    /** The last 64 KiB of its standard output and error. */
    String output();

    /** For people: how it ended, or what each of its threads waits for, with source lines where they are known. */
    String describe();

    /** Whether the event is about one of its QPs or connections. */
    boolean isConcernedBy(Event event);

    /**
     * {@link Node#await Waits} for its exit status.
     *
     * @throws SimulationFailure if qpsim has to stop it
     */
    int await();

    /** Ends it at once, and lets go of all that it held, as SIGKILL would. */
    void kill();
}
