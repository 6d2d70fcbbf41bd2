package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.DescribedPacket;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import java.util.Optional;

/** A packet as its receiver has parsed it. */
public record ReceivedPacket(String from, String to, ConnectionId connection, Content content)
        implements DescribedPacket {
    private record Segment(DdpSegment segment) implements Content {
        @Override
        public Op op() {
            return segment.opcode().op();
        }

        @Override
        public <T> Optional<T> get(Field<T> field) {
            return FieldMap.of(segment).get(field);
        }
    }

    public ReceivedPacket(String from, String to, ConnectionId connection, DdpSegment segment) {
        this(from, to, connection, new Segment(segment));
    }
}
