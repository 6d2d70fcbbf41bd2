package io.qpsim.verbs;

import io.qpsim.wire.PortAddress;
import java.nio.channels.ByteChannel;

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

    /** Sends a FIN, and answers any more bytes with a reset. */
    @Override
    void close();
}
