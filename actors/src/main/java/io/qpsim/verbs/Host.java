package io.qpsim.verbs;

import io.qpsim.config.Profile;
import java.util.Optional;

/** A machine with an RDMA adapter. Calls that are refused at once throw {@link VerbsException}. */
public interface Host extends Node {
    Profile profile();

    ProtectionDomain allocPd();

    CompletionQueue createCq(int depth);

    /** The backlog limits the requests that have not been polled; 0 means 256. See {@link Listener#opened}. */
    Listener listen(int port, int backlog);

    /** The oldest connection event of any listener or QP. */
    Optional<CmEvent> pollCmEvent();

    Optional<AsyncEvent> pollAsyncEvent();
}
