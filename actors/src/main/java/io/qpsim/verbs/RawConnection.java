package io.qpsim.verbs;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import java.util.List;
import java.util.Optional;

/** One TCP connection of a raw host. It follows MPA far enough to fill in legal values and to parse what it gets. */
public interface RawConnection {
    /** Its two ends. */
    ConnectionId id();

    /** The handshake. */
    Call opened();

    /**
     * Sends a start-up frame or one FPDU. Fields that are left out get legal values. On an FPDU, {@code crc: false}
     * spoils the CRC.
     *
     * @throws VerbsException with EINVAL if that packet has no such field
     */
    void emit(Op op, Fields fields);

    /** Frames any bytes as one FPDU. */
    void emitUlpdu(Bytes ulpdu);

    /** Sends just these bytes. */
    void emitBytes(Bytes bytes);

    /**
     * Cuts what is emitted from now on into TCP segments of these sizes, of which the last repeats. Empty for no cuts.
     */
    void cutInto(List<Integer> sizes);

    /** The oldest start-up frame, FPDU, FIN or reset from the peer. */
    Optional<Packet> poll();

    /** Sends a FIN after what has been emitted. */
    void close();

    /** Sends a TCP reset. */
    void reset();
}
