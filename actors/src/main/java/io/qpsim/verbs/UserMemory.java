package io.qpsim.verbs;

import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;

/** Bytes that the caller owns, for a region to be a view of. Offsets count from the region's start. */
public interface UserMemory {
    /** Fills the rest of the buffer. */
    void read(long offset, ByteBuffer into);

    /** Stores what the adapter has received. */
    void write(long offset, Bytes bytes);

    /** The bytes of a buffer, from its index 0. Slices of one buffer give regions that overlap. */
    static UserMemory of(ByteBuffer buffer) {
        return new UserMemory() {
            @Override
            public void read(long offset, ByteBuffer into) {
                into.put(buffer.slice(Math.toIntExact(offset), into.remaining()));
            }

            @Override
            public void write(long offset, Bytes bytes) {
                buffer.put(Math.toIntExact(offset), bytes.toArray());
            }
        };
    }
}
