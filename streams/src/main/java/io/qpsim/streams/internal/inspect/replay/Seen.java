package io.qpsim.streams.internal.inspect.replay;

import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.FieldMap;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;

/**
 * A packet of the connection to replay.
 *
 * @param damaged its CRC was wrong
 */
record Seen(Sighting sighting, boolean damaged) {
    int frame() {
        return sighting.stamp().frame();
    }

    boolean isFrom(End end) {
        // An InfiniBand packet names only the QP that it goes to.
        return !sighting.to().equals(end);
    }

    <T> Optional<T> get(Field<T> field) {
        Sighting.Decoded decoded = sighting.decoded();
        if (decoded instanceof Sighting.Transport) {
            return new IbContent(packet(), 0).get(field);
        }
        return decoded instanceof Sighting.Startup
                ? FieldMap.ofStartup(sighting.bytes()).get(field)
                : FieldMap.of(segment()).get(field);
    }

    long number(Field<Long> field) {
        return get(field).orElse(0L);
    }

    Op op() {
        if (sighting.decoded() instanceof Sighting.Startup startup) {
            return startup.frame().reply() ? Op.MPA_REPLY : Op.MPA_REQUEST;
        }
        if (sighting.decoded() instanceof Sighting.Transport) {
            return new IbContent(packet(), 0).op();
        }
        return segment().hasHeader() ? segment().opcode().op() : Op.UNKNOWN;
    }

    Bytes payload() {
        return get(Field.PAYLOAD).orElse(Bytes.EMPTY);
    }

    boolean isLast() {
        return get(Field.LAST).orElse(true);
    }

    /** Whether it is a Terminate or a NAK that ends the connection. */
    boolean isRefusal() {
        return op() == Op.TERMINATE || (op() == Op.NAK && syndrome().isFatal());
    }

    Syndrome syndrome() {
        return new Syndrome((int) number(Field.SYNDROME));
    }

    IbPacket packet() {
        return ((Sighting.Transport) sighting.decoded()).packet();
    }

    DdpSegment segment() {
        return ((Sighting.Segment) sighting.decoded()).segment();
    }

    static Bytes payloadOf(List<Seen> message) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        message.forEach(part -> all.writeBytes(part.payload().toArray()));
        return Bytes.wrap(all.toByteArray());
    }
}
