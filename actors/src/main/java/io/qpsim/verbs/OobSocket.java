package io.qpsim.verbs;

import io.qpsim.codes.Errno;
import io.qpsim.wire.PortAddress;
import java.nio.channels.ByteChannel;
import java.util.Optional;

/** One end of a plain TCP connection, such as programs swap QP numbers over. It never blocks. */
public interface OobSocket extends ByteChannel {
    /** The handshake. It fails with ECONNREFUSED or ETIMEDOUT. */
    Call opened();

    /** This end. */
    PortAddress local();

    /** The other end. */
    PortAddress peer();

    /** Sends a FIN after what has been written. The peer's bytes can still be read. */
    void shutdownOutput();

    /** Sends a reset, and drops what has not been sent or read. */
    void reset();

    /** Why it has failed, if it has: ECONNRESET or ETIMEDOUT, or as {@link #opened} says. */
    Optional<Errno> error();

    /** Sends a FIN, and answers any more bytes with a reset. */
    @Override
    void close();
}
