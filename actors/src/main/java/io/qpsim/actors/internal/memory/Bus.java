package io.qpsim.actors.internal.memory;

import static java.util.Objects.requireNonNullElse;

import io.qpsim.verbs.Access;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The adapter's only way to memory. It checks each access again, by itself: that is the invariant {@code
 * memory_access}.
 */
record Bus(Consumer<String> onTrespass) {
    void read(Grant grant, @Nullable Access right, long address, int length, ByteBuffer into) {
        if (permits(grant, right, address, length)) {
            grant.space().read(address, length, into.array(), into.arrayOffset() + into.position());
        }
        into.position(into.position() + length);
    }

    void write(Grant grant, Access right, long address, Bytes bytes) {
        if (permits(grant, right, address, bytes.length())) {
            grant.space().write(address, bytes);
        }
    }

    private boolean permits(Grant grant, @Nullable Access right, long address, int length) {
        Grant region = requireNonNullElse(grant.region, grant);
        boolean inside = address - grant.address >= 0 && address - grant.address <= grant.length - length;
        boolean permitted = inside && grant.valid && region.valid && (right == null || grant.access.contains(right));
        if (!permitted) {
            onTrespass.accept(length + " bytes at 0x" + Long.toHexString(address) + " through " + grant.remote());
        }
        return permitted;
    }
}
