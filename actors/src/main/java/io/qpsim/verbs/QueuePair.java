package io.qpsim.verbs;

import io.qpsim.codes.TerminateCause;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Gid;
import io.qpsim.wire.PortAddress;
import java.util.List;
import java.util.Optional;

/** {@code ibv_qp}, with its {@code rdma_cm_id}. */
public interface QueuePair {
    /** What logs and events call it. */
    String name();

    /** Its service. */
    QpType type();

    /** What a peer needs in order to {@link #pair} with it. */
    QpAddress address();

    /** Its state, as its host last heard. */
    QpState state();

    /** The connection that it has, or had last. */
    Optional<ConnectionId> connection();

    /** The cause that went on the wire. */
    Optional<TerminateCause> terminateSent();

    /** The cause that came on the wire, whatever the driver keeps of it. */
    Optional<TerminateCause> terminateReceived();

    /** {@code ibv_post_send}. Fails with ENOMEM if the queue is full, and with EINVAL in a state that takes no work. */
    void post(SendRequest request);

    /** {@code ibv_post_recv}. Fails with ENOMEM if the queue is full, and with EINVAL if the QP has an SRQ. */
    void post(RecvRequest request);

    /** Posts a Send or a Write whose payload is inline, and need be in no region. The request has no SGEs. */
    void post(SendRequest request, Bytes inline);

    /**
     * Posts a list in one call. If it fails midway, the earlier requests stand.
     *
     * @throws VerbsException whose {@link VerbsException#badRequest} is the first that was not posted
     */
    default void post(List<? extends WorkRequest> requests) {
        for (WorkRequest request : requests) {
            try {
                if (request instanceof SendRequest send) {
                    post(send);
                } else {
                    post((RecvRequest) request);
                }
            } catch (VerbsException refused) {
                throw refused.at(request);
            }
        }
    }

    /** {@code ibv_query_qp}: its state, and each attribute as it was last set. PSNs are the first ones. */
    QpAttributes attributes();

    /** {@code ibv_attach_mcast}, for a UD QP. It cannot be destroyed until it has been detached. */
    void attach(Gid group);

    /** {@code ibv_detach_mcast}. */
    void detach(Gid group);

    /**
     * Resolves the peer and connects, as a well-behaved application would through a {@link CmId}. If the call succeeds,
     * exactly one connection event answers it. A UD QP goes to RTS, and asks for the peer's in the UDP port space.
     */
    Call connect(PortAddress peer, ConnectOptions options);

    /**
     * On iWARP, starts a graceful close, before which posted work is still sent. Otherwise moves the QP to ERR, and
     * tells the peer.
     */
    void disconnect();

    /** On iWARP, flushes the QP and resets its connection. Otherwise the same as {@link #disconnect}. */
    void abort();

    /** The oldest connection event of this QP. */
    Optional<CmEvent> pollCmEvent();

    /** {@code ibv_modify_qp}. */
    Call modify(QpAttributes attributes);

    /**
     * Takes an InfiniBand or RoCE QP to RTS without the connection manager. The attributes are this QP's own, and
     * those that its type has no use for are passed over, as is the peer of a UD QP.
     *
     * <p>The defaults are every remote access, {@link Host#pathMtu}, TIMEOUT 14, RETRY_CNT and RNR_RETRY 7,
     * MIN_RNR_TIMER 12, 8 Reads each way, QKEY 0x11111111, SQ_PSN 0, and an RQ_PSN that equals the SQ_PSN.
     */
    Call pair(QpAddress peer, QpAttributes attributes);

    /** On iWARP, makes the adapter stop taking this connection's bytes from TCP, or take them again. */
    void setQuiesced(boolean quiesced);

    /** Aborts any connection, and returns when the connection manager has let go of the QP. */
    Call destroy();

    /** The host that it is on. */
    Host host();

    /** Where its send queue completes. */
    CompletionQueue sendCq();

    /** Where its receive queue completes. */
    CompletionQueue recvCq();

    /** Posts work with a buffer of its own, and returns its {@code wr_id}, which counts from 1. */
    long post(Work work);

    /** {@link Node#await Waits} for the next connection event of this QP. */
    default CmEvent awaitCmEvent() {
        return host().await("a connection event of " + name(), this::pollCmEvent);
    }

    /** {@link Node#await Waits} until it is in this state. */
    default void awaitState(QpState wanted) {
        host().await(name() + " to be in " + wanted, () -> Optional.of(state()).filter(wanted::equals));
    }
}
