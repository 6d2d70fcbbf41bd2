package io.qpsim.verbs;

import io.qpsim.codes.Errno;
import io.qpsim.wire.Bytes;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** {@code rdma_conn_param}. iWARP uses only the private data and the two depths. Immutable. */
public final class ConnectOptions {
    /** No private data, and the default of every number. */
    public static final ConnectOptions DEFAULTS = new ConnectOptions();

    // Only the methods that make a copy set these.
    private Bytes privateData = Bytes.EMPTY;
    private QpAttributes numbers = QpAttributes.NONE;
    private int tos;
    private boolean ipv6;
    private boolean answersDisconnect = true;

    private ConnectOptions() {}

    /** What the peer's connection event will show. */
    public ConnectOptions withPrivateData(Bytes data) {
        return copy(options -> options.privateData = data);
    }

    /**
     * How many Reads and atomics the peer may have outstanding. The default is the QP's own: 8 unless it was modified.
     * On InfiniBand and RoCE both ends take the depths of the accept, whose defaults are no more than the request's.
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

    /** The ACK timeout is 4.096 us times two to this power. The default is the profile's. */
    public ConnectOptions withTimeout(int exponent) {
        return with(QpAttribute.TIMEOUT, exponent);
    }

    /** The default is {@link Host#pathMtu}. */
    public ConnectOptions withPathMtu(int bytes) {
        return with(QpAttribute.PATH_MTU, bytes);
    }

    /** On RoCE, the TOS byte of both ends' data. The default is 0. */
    public ConnectOptions withTos(int value) {
        if (value < 0 || value > 0xFF) {
            throw new VerbsException(Errno.EINVAL, "the TOS must be from 0 to 255");
        }
        return copy(options -> options.tos = value);
    }

    /** Connects between the hosts' IPv6 addresses. iWARP refuses it with EOPNOTSUPP. */
    public ConnectOptions overIpv6() {
        return copy(options -> options.ipv6 = true);
    }

    /**
     * With false, a peer's disconnect on InfiniBand or RoCE is answered only when this QP disconnects too, or is
     * destroyed. A {@link CmId} always waits so.
     */
    public ConnectOptions withAnswerToDisconnect(boolean atOnce) {
        return copy(options -> options.answersDisconnect = atOnce);
    }

    /** See {@link #withTos}. */
    public int tos() {
        return tos;
    }

    /** See {@link #overIpv6}. */
    public boolean isOverIpv6() {
        return ipv6;
    }

    /** See {@link #withAnswerToDisconnect}. */
    public boolean answersDisconnect() {
        return answersDisconnect;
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

    /** See {@link #withTimeout}; 14 unless it {@link #hasTimeout has one}. */
    public int timeout() {
        return numbers.get(QpAttribute.TIMEOUT).orElse(14);
    }

    /** False if the profile is to choose. */
    public boolean hasTimeout() {
        return numbers.get(QpAttribute.TIMEOUT).isPresent();
    }

    /** Empty for the host's own. */
    public OptionalInt pathMtu() {
        return numbers.get(QpAttribute.PATH_MTU);
    }

    private ConnectOptions with(QpAttribute attribute, int value) {
        return copy(options -> options.numbers = numbers.with(attribute, value));
    }

    private ConnectOptions copy(Consumer<ConnectOptions> change) {
        ConnectOptions copy = new ConnectOptions();
        copy.privateData = privateData;
        copy.numbers = numbers;
        copy.tos = tos;
        copy.ipv6 = ipv6;
        copy.answersDisconnect = answersDisconnect;
        change.accept(copy);
        return copy;
    }
}
