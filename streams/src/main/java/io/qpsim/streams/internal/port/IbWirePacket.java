package io.qpsim.streams.internal.port;

import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.Route;
import io.qpsim.streams.internal.model.DescribedPacket;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Ipv4Address;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An InfiniBand or RoCE packet on the link. One that a raw host sent as bare bytes has no route, and faults cannot mend
 * it.
 */
record IbWirePacket(
        String from,
        String to,
        Ipv4Address destination,
        ConnectionId connection,
        IbContent content,
        @Nullable Route route,
        Bytes frame,
        boolean isReliable,
        int ipLength)
        implements WirePacket, DescribedPacket {

    @Override
    public Optional<WirePacket> corrupted() {
        return Optional.ofNullable(route)
                .map(known -> new IbWirePacket(
                        from,
                        to,
                        destination,
                        connection,
                        content,
                        known,
                        new IbFrame(known, content.packet()).encodeCorrupted(),
                        isReliable,
                        ipLength));
    }

    @Override
    public Optional<WirePacket> rewritten(Fields set) {
        return Optional.ofNullable(route)
                .flatMap(known -> content.with(set)
                        .map(packet -> new IbWirePacket(
                                from,
                                to,
                                destination,
                                connection,
                                new IbContent(packet, content.firstPsn()),
                                known,
                                new IbFrame(known, packet).encode(),
                                isReliable,
                                ipLength)));
    }

    @Override
    public <T> Optional<T> get(Field<T> field) {
        return field.equals(Field.ECN) && ipLength > 0 ? Optional.of(field.cast(false)) : content.get(field);
    }

    @Override
    public int priority() {
        return ipLength > 0 && content.packet().opcode() == IbOpcode.CNP ? CNP_PRIORITY : 0;
    }

    @Override
    public int flow() {
        if (route instanceof Route.RoceV2 v4) {
            return v4.source().port();
        }
        if (route instanceof Route.RoceV2Ipv6 v6) {
            return v6.sourcePort();
        }
        return content.packet().has(IbField.DEST_QP) ? content.packet().getInt(IbField.DEST_QP) : 0;
    }

    @Override
    public boolean endsMessage() {
        return content.packet().opcode().isLast();
    }
}
