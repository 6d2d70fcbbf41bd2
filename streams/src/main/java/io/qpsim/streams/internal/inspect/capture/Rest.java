package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is left of a frame when some headers are off.
 *
 * @param missing how many more bytes it had on the wire
 * @param offset where in the frame it starts
 */
record Rest(Bytes bytes, int missing, int offset, List<Tunnel> tunnels) {
    static final Carried MALFORMED =
            new Carried.Unreadable("frames whose link, IP, tunnel, TCP or UDP header is malformed");

    private static final Carried SNAPPED =
            new Carried.Unreadable("frames that the snap length cuts inside their headers");

    boolean lacks(int length) {
        return bytes.length() < length;
    }

    /** What a frame amounts to that ends inside a header. */
    Carried tooShort() {
        return missing > 0 || isMirrored() ? SNAPPED : MALFORMED;
    }

    /** A switch may cut what it mirrors, and the capture's own lengths do not show that. */
    boolean isMirrored() {
        return tunnels.stream().anyMatch(tunnel -> tunnel.kind().isMirror());
    }

    /** It is empty if the bytes end inside the header. */
    Rest after(int header) {
        int taken = Math.min(header, bytes.length());
        return new Rest(bytes.from(taken), missing, offset + taken, tunnels);
    }

    /** As long as a header says, which leaves out Ethernet's padding and frame check sequence. */
    Rest sized(int length) {
        int captured = Math.min(length, bytes.length());
        return new Rest(bytes.slice(0, captured), length - captured, offset, tunnels);
    }

    Rest inside(Tunnel tunnel) {
        return new Rest(
                bytes,
                missing,
                offset,
                Stream.concat(tunnels.stream(), Stream.of(tunnel)).toList());
    }
}
