package io.qpsim.streams.internal.model;

import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import java.util.Optional;

/** A packet whose op and fields are those of its content. */
public interface DescribedPacket extends Packet {
    Content content();

    @Override
    default Op op() {
        return content().op();
    }

    @Override
    default <T> Optional<T> get(Field<T> field) {
        return content().get(field);
    }
}
