package io.qpsim.verbs;

import io.qpsim.wire.Bytes;

/**
 * A peer's request to connect. Answer it once. If the peer has gone, either call returns ECONNRESET on iWARP, and
 * otherwise EINVAL.
 */
public interface ConnectRequest {
    /** {@code rdma_accept}. If the call succeeds, a connection event of the QP follows, unless it is UD. */
    Call accept(QueuePair qp, ConnectOptions options);

    /** {@code rdma_reject}. The peer gets REJECTED, with this private data. */
    Call reject(Bytes privateData);
}
