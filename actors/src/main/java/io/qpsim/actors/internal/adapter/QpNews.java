package io.qpsim.actors.internal.adapter;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.wire.ConnectionId;
import java.util.List;

/** What a QP tells its host. */
public sealed interface QpNews {
    /** {@code silently} if it is to give no completions. */
    record Retired(List<Retirement> work, boolean silently) implements QpNews {}

    record Changed(QpView view) implements QpNews {}

    /** It has been given a peer without the connection manager. */
    record Paired(ConnectionId connection) implements QpNews {}

    record Async(AsyncEventType type) implements QpNews {}

    record SrqLimitReached(int number) implements QpNews {}

    record Destroyed() implements QpNews {}
}
