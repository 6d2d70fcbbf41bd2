package io.qpsim.streams.internal.network;

import io.qpsim.streams.internal.codec.net.Ecn;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import java.util.Optional;

/** A packet that a switch has marked with CE. It ends a train, so that its feedback is not late. */
record MarkedPacket(WirePacket sent, Bytes frame) implements WirePacket {
    static WirePacket of(WirePacket sent) {
        return new MarkedPacket(sent, Ecn.marked(sent.frame()));
    }

    @Override
    public String from() {
        return sent.from();
    }

    @Override
    public String to() {
        return sent.to();
    }

    @Override
    public Ipv4Address destination() {
        return sent.destination();
    }

    @Override
    public ConnectionId connection() {
        return sent.connection();
    }

    @Override
    public Op op() {
        return sent.op();
    }

    @Override
    public <T> Optional<T> get(Field<T> field) {
        return field.equals(Field.ECN) ? Optional.of(field.cast(true)) : sent.get(field);
    }

    @Override
    public boolean isReliable() {
        return sent.isReliable();
    }

    @Override
    public int ipLength() {
        return sent.ipLength();
    }

    @Override
    public Optional<WirePacket> corrupted() {
        return sent.corrupted().map(MarkedPacket::of);
    }

    @Override
    public Optional<WirePacket> rewritten(Fields set) {
        return sent.rewritten(set).map(MarkedPacket::of);
    }
}
