package io.qpsim.streams.internal.inspect.story;

import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.inspect.capture.Stamp;
import io.qpsim.wire.Bytes;

/**
 * A packet of a capture, decoded.
 *
 * @param stamp of the frame that holds its last byte
 * @param bytes as far as they were captured: a start-up frame; an FPDU with its markers and CRC; or an InfiniBand
 *     packet
 *     without its CRCs, from the LRH on or, on RoCE, from the BTH on
 */
public record Sighting(Stamp stamp, End from, End to, Bytes bytes, Decoded decoded) {
    /** Bytes that the capture lacks read as zeros. */
    public sealed interface Decoded {}

    /** It does not count as a packet. */
    public record Startup(MpaFrame frame) implements Decoded {}

    public record Segment(DdpSegment segment) implements Decoded {}

    public record Transport(IbPacket packet) implements Decoded {}

    /** Its headers are not in the capture, or it has none. */
    public record Opaque() implements Decoded {}

    public boolean isPacket() {
        return !(decoded instanceof Startup);
    }
}
