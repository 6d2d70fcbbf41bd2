package io.qpsim.verbs;

import io.qpsim.wire.Bytes;

/** A peer's request to connect. Answer it once. Either call returns ECONNRESET if the peer has gone. */
public interface ConnectRequest {
    /** {@code rdma_accept}. If the call succeeds, a connection event of the QP follows. */
    Call accept(QueuePair qp, ConnectOptions options);

    /** {@code rdma_reject}. The peer gets REJECTED, with this private data. */
    Call reject(Bytes privateData);
}
