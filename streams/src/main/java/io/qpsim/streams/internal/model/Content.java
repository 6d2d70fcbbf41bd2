package io.qpsim.streams.internal.model;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a sender says that a segment's payload is, so that patterns and faults need not reassemble the stream. */
public interface Content {
    Op op();

    <T> Optional<T> get(Field<T> field);

    /** False if the receiver can complete nothing until more has come. */
    default boolean endsMessage() {
        return true;
    }

    /** The buffer that holds the bytes, if they were made in one. */
    default @Nullable FrameBuffer buffer() {
        return null;
    }

    /** The payload with a bit flipped under its CRC. */
    default Optional<Bytes> corrupted(Bytes payload) {
        return Optional.empty();
    }

    default Optional<Rewritten> rewritten(Bytes payload, Fields set) {
        return Optional.empty();
    }

    record Rewritten(Content content, Bytes payload) {}

    /** A segment with no fields. */
    record Bare(Op op) implements Content {
        @Override
        public <T> Optional<T> get(Field<T> field) {
            return Optional.empty();
        }
    }
}
