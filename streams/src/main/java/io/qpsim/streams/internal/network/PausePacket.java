package io.qpsim.streams.internal.network;

import io.qpsim.streams.internal.codec.net.Ethernet;
import io.qpsim.streams.internal.codec.net.PauseFrame;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import io.qpsim.wire.PortAddress;
import java.util.Optional;

/** A pause frame on its link. */
record PausePacket(String from, String to, Bytes frame) implements WirePacket {
    private static final PortAddress NOWHERE = new PortAddress(new Ipv4Address(0), 0);

    int quanta() {
        return PauseFrame.quantaOf(frame.from(Ethernet.HEADER)).orElseThrow();
    }

    @Override
    public Ipv4Address destination() {
        return NOWHERE.address();
    }

    @Override
    public ConnectionId connection() {
        return new ConnectionId(NOWHERE, NOWHERE);
    }

    @Override
    public Op op() {
        return Op.PAUSE;
    }

    @Override
    public <T> Optional<T> get(Field<T> field) {
        return field.equals(Field.QUANTA) ? Optional.of(field.cast((long) quanta())) : Optional.empty();
    }

    @Override
    public int priority() {
        return PAUSE_PRIORITY;
    }

    @Override
    public boolean isReliable() {
        return false;
    }

    @Override
    public Optional<WirePacket> corrupted() {
        return Optional.empty();
    }

    @Override
    public Optional<WirePacket> rewritten(Fields set) {
        long source = frame.i64(4) & 0xFFFF_FFFF_FFFFL;
        return set.get(Field.QUANTA)
                .filter(quanta -> set.names().size() == 1)
                .map(quanta -> new PausePacket(from, to, PauseFrame.encode(source, quanta.intValue())));
    }
}
