package io.qpsim.verbs;

import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code ibv_qp_init_attr}. Immutable. */
public final class QpOptions {
    private static final int DEFAULT_DEPTH = 128;

    private final CompletionQueue sendCq;
    private final CompletionQueue recvCq;
    // Only the methods that make a copy set these.
    private int sendDepth = DEFAULT_DEPTH;
    private int recvDepth = DEFAULT_DEPTH;
    private QpType type = QpType.RC;
    private boolean inReset;
    private boolean signalsAll;
    private @Nullable SharedReceiveQueue srq;
    private @Nullable XrcDomain xrcDomain;

    private QpOptions(CompletionQueue sendCq, CompletionQueue recvCq) {
        this.sendCq = sendCq;
        this.recvCq = recvCq;
    }

    /**
     * An RC QP whose work queues are 128 deep. It starts in INIT with every remote access allowed, as rdma_cm leaves
     * it.
     */
    public static QpOptions of(CompletionQueue sendCq, CompletionQueue recvCq) {
        return new QpOptions(sendCq, recvCq);
    }

    /** How many requests the send queue holds. */
    public QpOptions withSendDepth(int depth) {
        return copy(options -> options.sendDepth = depth);
    }

    /** How many requests the receive queue holds. */
    public QpOptions withRecvDepth(int depth) {
        return copy(options -> options.recvDepth = depth);
    }

    /** Another service than RC. */
    public QpOptions withType(QpType other) {
        return copy(options -> options.type = other);
    }

    /** Starts in RESET, as {@code ibv_create_qp} leaves it. */
    public QpOptions inReset() {
        return copy(options -> options.inReset = true);
    }

    /** {@code sq_sig_all}: every request completes on the CQ, whatever its flags. */
    public QpOptions signalingAll() {
        return copy(options -> options.signalsAll = true);
    }

    /** See {@link #signalingAll}. */
    public boolean signalsAll() {
        return signalsAll;
    }

    /** Takes its receives from this SRQ. */
    public QpOptions withSrq(SharedReceiveQueue shared) {
        return copy(options -> options.srq = shared);
    }

    /** For an XRC target, which uses neither its PD nor its CQs. */
    public QpOptions withXrcDomain(XrcDomain domain) {
        return copy(options -> options.xrcDomain = domain);
    }

    /** Where the send queue completes. */
    public CompletionQueue sendCq() {
        return sendCq;
    }

    /** Where the receive queue completes. */
    public CompletionQueue recvCq() {
        return recvCq;
    }

    /** See {@link #withSendDepth}. */
    public int sendDepth() {
        return sendDepth;
    }

    /** See {@link #withRecvDepth}. */
    public int recvDepth() {
        return recvDepth;
    }

    /** See {@link #withType}. */
    public QpType type() {
        return type;
    }

    /** See {@link #inReset()}. */
    public boolean startsInReset() {
        return inReset;
    }

    /** See {@link #withSrq}. */
    public Optional<SharedReceiveQueue> srq() {
        return Optional.ofNullable(srq);
    }

    /** See {@link #withXrcDomain}. */
    public Optional<XrcDomain> xrcDomain() {
        return Optional.ofNullable(xrcDomain);
    }

    private QpOptions copy(Consumer<QpOptions> change) {
        QpOptions copy = new QpOptions(sendCq, recvCq);
        copy.sendDepth = sendDepth;
        copy.recvDepth = recvDepth;
        copy.type = type;
        copy.inReset = inReset;
        copy.signalsAll = signalsAll;
        copy.srq = srq;
        copy.xrcDomain = xrcDomain;
        change.accept(copy);
        return copy;
    }
}
