package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.cm.EndpointActor;
import io.qpsim.actors.internal.cm.Offer;
import io.qpsim.actors.internal.cm.Request;
import io.qpsim.actors.internal.qp.QpStatus;
import io.qpsim.actors.internal.queue.Retirement;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.verbs.CmEventType;
import io.qpsim.wire.ConnectionId;
import java.util.List;

/** What a host's other actors tell it. */
public sealed interface Upcall {
    record Returned(PendingCall call, Errno errno) implements Upcall {}

    record Retired(QpHandle qp, List<Retirement> work) implements Upcall {}

    record QpChanged(QpHandle qp, QpStatus status) implements Upcall {}

    record TerminatedInSetup(QpHandle qp, TerminateCause cause) implements Upcall {}

    /** An event of the QP, or of its SRQ. */
    record Async(QpHandle qp, AsyncEventType type) implements Upcall {}

    record Destroyed(QpHandle qp) implements Upcall {}

    record ConnectRequested(ListenerHandle listener, Request request) implements Upcall {}

    record Connection(QpHandle qp, ConnectionId connection, CmEventType type, Errno status, Offer shown)
            implements Upcall {}

    /** The endpoint will send the QP nothing more. */
    record LetGo(QpHandle qp, Address<EndpointActor.Message> endpoint) implements Upcall {}

    record PortFreed(int port) implements Upcall {}
}
