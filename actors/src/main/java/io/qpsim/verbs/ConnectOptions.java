package io.qpsim.verbs;

import io.qpsim.wire.Bytes;
import java.util.OptionalInt;

/** {@code rdma_conn_param}. A depth that is left out is the QP's own: 8 unless it was modified. Immutable. */
public final class ConnectOptions {
    public static final ConnectOptions DEFAULTS =
            new ConnectOptions(Bytes.EMPTY, OptionalInt.empty(), OptionalInt.empty());

    private final Bytes privateData;
    private final OptionalInt ird;
    private final OptionalInt ord;

    private ConnectOptions(Bytes privateData, OptionalInt ird, OptionalInt ord) {
        this.privateData = privateData;
        this.ird = ird;
        this.ord = ord;
    }

    public ConnectOptions withPrivateData(Bytes data) {
        return new ConnectOptions(data, ird, ord);
    }

    /** How many Reads and atomics the peer may have outstanding. */
    public ConnectOptions withIrd(int depth) {
        return new ConnectOptions(privateData, OptionalInt.of(depth), ord);
    }

    /** How many this end may have outstanding. */
    public ConnectOptions withOrd(int depth) {
        return new ConnectOptions(privateData, ird, OptionalInt.of(depth));
    }

    public Bytes privateData() {
        return privateData;
    }

    public OptionalInt ird() {
        return ird;
    }

    public OptionalInt ord() {
        return ord;
    }
}
