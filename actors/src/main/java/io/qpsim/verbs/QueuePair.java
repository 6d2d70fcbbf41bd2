package io.qpsim.verbs;

import io.qpsim.codes.TerminateCause;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import java.util.Optional;

/** {@code ibv_qp}, with its {@code rdma_cm_id}. */
public interface QueuePair {
    String name();

    QpState state();

    /** The connection that it has, or had last. */
    Optional<ConnectionId> connection();

    /** The cause that went on the wire. */
    Optional<TerminateCause> terminateSent();

    /** The cause that came on the wire, whatever the driver keeps of it. */
    Optional<TerminateCause> terminateReceived();

    void post(SendRequest request);

    void post(RecvRequest request);

    /** If the call succeeds, exactly one connection event answers it. */
    Call connect(PortAddress peer, ConnectOptions options);

    /** Starts a graceful close: work that has been posted is still sent. */
    void disconnect();

    /** Flushes the QP and resets its connection. */
    void abort();

    /** The oldest connection event of this QP. */
    Optional<CmEvent> pollCmEvent();

    Call modify(QpAttributes attributes);

    /** Makes the adapter stop taking this connection's bytes from TCP, or take them again. */
    void setQuiesced(boolean quiesced);

    /** Aborts any connection, and returns when the connection manager has let go of the QP. */
    Call destroy();
}
