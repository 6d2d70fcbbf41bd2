package io.qpsim.streams.internal.tcp;

import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.DescribedPacket;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A TCP segment on the link. */
record TcpPacket(String from, String to, TcpSegment segment, Content content, Bytes frame, boolean isOutOfBand)
        implements WirePacket, DescribedPacket {
    static TcpPacket of(String from, String to, TcpSegment segment, @Nullable Content content, boolean isOutOfBand) {
        return new TcpPacket(
                from,
                to,
                segment,
                content != null ? content : new Content.Bare(opOf(segment)),
                segment.encode(content == null ? null : content.buffer()),
                isOutOfBand);
    }

    private static Op opOf(TcpSegment segment) {
        if (segment.has(TcpSegment.SYN)) {
            return segment.has(TcpSegment.ACK) ? Op.SYN_ACK : Op.SYN;
        }
        return segment.has(TcpSegment.RST) ? Op.RST : Op.TCP_ACK;
    }

    @Override
    public Ipv4Address destination() {
        return segment.destination().address();
    }

    @Override
    public ConnectionId connection() {
        return new ConnectionId(segment.source(), segment.destination());
    }

    @Override
    public Optional<WirePacket> corrupted() {
        return content.corrupted(segment.payload()).map(payload -> with(payload, content));
    }

    @Override
    public Optional<WirePacket> rewritten(Fields set) {
        return content.rewritten(segment.payload(), set).map(changed -> with(changed.payload(), changed.content()));
    }

    @Override
    public <T> Optional<T> get(Field<T> field) {
        return field.equals(Field.ECN) ? Optional.of(field.cast(false)) : content.get(field);
    }

    @Override
    public int flow() {
        return segment.source().port() << 16 | segment.destination().port();
    }

    @Override
    public boolean endsMessage() {
        return content.endsMessage();
    }

    private WirePacket with(Bytes payload, Content other) {
        TcpSegment changed = segment.withPayload(payload);
        return new TcpPacket(from, to, changed, other, changed.encode(), isOutOfBand);
    }
}
