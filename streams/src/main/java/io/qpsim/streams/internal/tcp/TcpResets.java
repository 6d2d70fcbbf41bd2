package io.qpsim.streams.internal.tcp;

import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.streams.internal.network.ResetForger;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PortAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Forges resets as a firewall does: with the sequence number that follows the last one that it saw in each direction.
 */
public final class TcpResets implements ResetForger {
    private record Direction(PortAddress source, PortAddress destination) {}

    private final Map<Direction, Integer> nextSeq = new HashMap<>();

    @Override
    public void observe(WirePacket packet) {
        TcpSegment segment = ((TcpPacket) packet).segment();
        nextSeq.merge(
                new Direction(segment.source(), segment.destination()),
                segment.seq() + segment.length(),
                (old, seen) -> seen - old > 0 || segment.has(TcpSegment.SYN) ? seen : old);
        // Packets go unseen while no reset is armed, so an acknowledgement may know better.
        if (segment.has(TcpSegment.ACK)) {
            nextSeq.merge(
                    new Direction(/* source= */ segment.destination(), /* destination= */ segment.source()),
                    segment.ack(),
                    (old, seen) -> seen - old > 0 ? seen : old);
        }
    }

    @Override
    public List<WirePacket> resets(WirePacket packet) {
        TcpSegment lost = ((TcpPacket) packet).segment();
        int forth = nextSeq.getOrDefault(new Direction(lost.source(), lost.destination()), lost.seq());
        int back = nextSeq.getOrDefault(new Direction(lost.destination(), lost.source()), lost.ack());
        return List.of(
                reset(packet, packet.to(), lost.source(), lost.destination(), forth, back),
                reset(packet, packet.from(), lost.destination(), lost.source(), back, forth));
    }

    private static WirePacket reset(
            WirePacket lost, String to, PortAddress source, PortAddress destination, int seq, int ack) {
        return TcpPacket.of(
                Network.FORGER,
                to,
                new TcpSegment(source, destination, seq, ack, TcpSegment.RST | TcpSegment.ACK, 0, null, Bytes.EMPTY),
                null,
                lost.isOutOfBand());
    }
}
