package io.qpsim.verbs;

import io.qpsim.codes.Transport;
import io.qpsim.config.Profile;
import java.util.Optional;

/** A machine with an RDMA adapter. Calls that are refused at once throw {@link VerbsException}. */
public interface Host extends Node {
    Profile profile();

    Transport transport();

    /** The largest that fits the link: the default for InfiniBand and RoCE, and the TCP payload on iWARP. */
    int pathMtu();

    ProtectionDomain allocPd();

    /** The same file gives the same domain. If {@code exclusive}, one that exists fails with EEXIST. */
    XrcDomain openXrcDomain(String file, boolean exclusive);

    CompletionQueue createCq(int depth);

    /** The backlog limits the requests that have not been polled; 0 means 256. See {@link Listener#opened}. */
    Listener listen(int port, int backlog);

    /** The oldest connection event of any listener or QP. */
    Optional<CmEvent> pollCmEvent();

    Optional<AsyncEvent> pollAsyncEvent();
}
