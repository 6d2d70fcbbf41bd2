package io.qpsim.verbs;

import io.qpsim.wire.Bytes;

/** A peer's request to connect. Answer it once. Either call returns ECONNRESET if the peer has gone. */
public interface ConnectRequest {
    Call accept(QueuePair qp, ConnectOptions options);

    Call reject(Bytes privateData);
}
