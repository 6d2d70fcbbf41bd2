package io.qpsim.verbs;

import io.qpsim.wire.Bytes;
import java.util.OptionalInt;

/** {@code rdma_conn_param}. iWARP uses only the private data and the two depths. Immutable. */
public final class ConnectOptions {
    /** No private data, and the default of every number. */
    public static final ConnectOptions DEFAULTS = new ConnectOptions(Bytes.EMPTY, QpAttributes.NONE);

    private final Bytes privateData;
    private final QpAttributes numbers;

    private ConnectOptions(Bytes privateData, QpAttributes numbers) {
        this.privateData = privateData;
        this.numbers = numbers;
    }

    /** What the peer's connection event will show. */
    public ConnectOptions withPrivateData(Bytes data) {
        return new ConnectOptions(data, numbers);
    }

    /**
     * How many Reads and atomics the peer may have outstanding. The default is the QP's own: 8 unless it was modified.
     */
    public ConnectOptions withIrd(int depth) {
        return with(QpAttribute.MAX_DEST_RD_ATOMIC, depth);
    }

    /** How many this end may have outstanding. */
    public ConnectOptions withOrd(int depth) {
        return with(QpAttribute.MAX_QP_RD_ATOMIC, depth);
    }

    /** For both ends, and so ignored by an accept, as are the timeout and the path MTU. The default is 7. */
    public ConnectOptions withRetryCount(int count) {
        return with(QpAttribute.RETRY_CNT, count);
    }

    /** For the <em>peer's</em> sends. The default is 7, which never gives up. */
    public ConnectOptions withRnrRetry(int count) {
        return with(QpAttribute.RNR_RETRY, count);
    }

    /** The ACK timeout is 4.096 us times two to this power. The default is 14. */
    public ConnectOptions withTimeout(int exponent) {
        return with(QpAttribute.TIMEOUT, exponent);
    }

    /** The default is {@link Host#pathMtu}. */
    public ConnectOptions withPathMtu(int bytes) {
        return with(QpAttribute.PATH_MTU, bytes);
    }

    /** See {@link #withPrivateData}. */
    public Bytes privateData() {
        return privateData;
    }

    /** Empty for the QP's own. */
    public OptionalInt ird() {
        return numbers.get(QpAttribute.MAX_DEST_RD_ATOMIC);
    }

    /** Empty for the QP's own. */
    public OptionalInt ord() {
        return numbers.get(QpAttribute.MAX_QP_RD_ATOMIC);
    }

    /** See {@link #withRetryCount}. */
    public int retryCount() {
        return numbers.get(QpAttribute.RETRY_CNT).orElse(7);
    }

    /** See {@link #withRnrRetry}. */
    public int rnrRetry() {
        return numbers.get(QpAttribute.RNR_RETRY).orElse(7);
    }

    /** See {@link #withTimeout}. */
    public int timeout() {
        return numbers.get(QpAttribute.TIMEOUT).orElse(14);
    }

    /** Empty for the host's own. */
    public OptionalInt pathMtu() {
        return numbers.get(QpAttribute.PATH_MTU);
    }

    private ConnectOptions with(QpAttribute attribute, int value) {
        return new ConnectOptions(privateData, numbers.with(attribute, value));
    }
}
