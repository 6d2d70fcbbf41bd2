package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.cm.Offer;
import io.qpsim.actors.internal.cm.Request;
import io.qpsim.actors.internal.queue.Retirement;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.verbs.CmEventType;
import io.qpsim.wire.ConnectionId;
import java.util.List;
import java.util.OptionalInt;

/** What a host's other actors tell it. */
public sealed interface Upcall {
    record Returned(PendingCall call, Errno errno) implements Upcall {}

    /** {@code silently} if it is to give no completions. */
    record Retired(QpHandle qp, List<Retirement> work, boolean silently) implements Upcall {}

    record QpChanged(QpHandle qp, QpView view) implements Upcall {}

    record TerminatedInSetup(QpHandle qp, TerminateCause cause) implements Upcall {}

    record SrqLimitReached(int number) implements Upcall {}

    record Async(QpHandle qp, AsyncEventType type) implements Upcall {}

    record Destroyed(QpHandle qp) implements Upcall {}

    record ConnectRequested(ListenerHandle listener, Request request) implements Upcall {}

    record Connection(
            QpHandle qp, ConnectionId connection, CmEventType type, Errno status, Offer shown, OptionalInt rejectReason)
            implements Upcall {}

    /** The endpoint will send the QP nothing more. */
    record LetGo(QpHandle qp, Address<EndpointMessage> endpoint) implements Upcall {}

    record PortFreed(int port) implements Upcall {}
}
