package io.qpsim.verbs;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code ibv_qp_init_attr}, for a reliable connected QP. Immutable. */
public final class QpOptions {
    private static final int DEFAULT_DEPTH = 128;

    private final CompletionQueue sendCq;
    private final CompletionQueue recvCq;
    private final int sendDepth;
    private final int recvDepth;
    private final @Nullable SharedReceiveQueue srq;

    private QpOptions(
            CompletionQueue sendCq,
            CompletionQueue recvCq,
            int sendDepth,
            int recvDepth,
            @Nullable SharedReceiveQueue srq) {
        this.sendCq = sendCq;
        this.recvCq = recvCq;
        this.sendDepth = sendDepth;
        this.recvDepth = recvDepth;
        this.srq = srq;
    }

    /** Both work queues are 128 deep. */
    public static QpOptions of(CompletionQueue sendCq, CompletionQueue recvCq) {
        return new QpOptions(sendCq, recvCq, DEFAULT_DEPTH, DEFAULT_DEPTH, null);
    }

    public QpOptions withSendDepth(int depth) {
        return new QpOptions(sendCq, recvCq, depth, recvDepth, srq);
    }

    public QpOptions withRecvDepth(int depth) {
        return new QpOptions(sendCq, recvCq, sendDepth, depth, srq);
    }

    public QpOptions withSrq(SharedReceiveQueue shared) {
        return new QpOptions(sendCq, recvCq, sendDepth, recvDepth, shared);
    }

    public CompletionQueue sendCq() {
        return sendCq;
    }

    public CompletionQueue recvCq() {
        return recvCq;
    }

    public int sendDepth() {
        return sendDepth;
    }

    public int recvDepth() {
        return recvDepth;
    }

    public Optional<SharedReceiveQueue> srq() {
        return Optional.ofNullable(srq);
    }
}
