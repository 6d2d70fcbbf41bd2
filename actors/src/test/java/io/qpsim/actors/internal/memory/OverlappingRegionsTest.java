package io.qpsim.actors.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.config.internal.Condition;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.RegionOptions;
import io.qpsim.verbs.UserMemory;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.Set;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

/** Regions over memory that the caller owns, as {@code ibv_reg_mr} makes them. */
class OverlappingRegionsTest {
    private static final long BASE = 0x5000;

    private final byte[] owned = new byte[8];
    private final Domain domain = new Domain();
    private final Accessor peer = new Accessor(domain, 1, Accessor.EVERY_REMOTE_RIGHT);
    private final HostMemory memory = new HostMemory(new Dice(1, "STags"), Assertions::fail);
    private final Grant writable = register(0, 6, Set.of(Access.LOCAL_WRITE, Access.REMOTE_WRITE));
    private final Grant readable = register(4, 4, Set.of(Access.REMOTE_READ));

    @Test
    void aWriteThroughOneKeyShowsInTheCallersMemoryAndThroughTheOther() {
        owned[7] = 9;
        ByteBuffer read = ByteBuffer.allocate(4);

        assertThat(memory.place(peer, writable.stag, BASE + 3, Bytes.hex("010203")))
                .isEmpty();
        assertThat(memory.fetch(peer, readable.stag, BASE + 4, read)).isEmpty();

        assertThat(owned).containsExactly(0, 0, 0, 1, 2, 3, 0, 9);
        assertThat(read.array()).containsExactly(2, 3, 0, 9);
    }

    @Test
    void eachKeyKeepsItsOwnRightsAndBounds() {
        assertThat(memory.place(peer, readable.stag, BASE + 4, Bytes.hex("01")).map(ProtocolFault::condition))
                .contains(Condition.NO_RIGHT);
        assertThat(memory.place(peer, writable.stag, BASE + 6, Bytes.hex("01")).map(ProtocolFault::condition))
                .contains(Condition.OUT_OF_BOUNDS);
        assertThat(owned).containsOnly(0);
    }

    @Test
    void deregisteringOneLeavesTheOtherAndTheBytes() {
        memory.store(writable, 4, Bytes.hex("07"));
        memory.free(writable);

        assertThat(memory.place(peer, writable.stag, BASE, Bytes.hex("01"))).isPresent();
        assertThat(memory.load(readable, 0, 1)).isEqualTo(Bytes.hex("07"));
    }

    private Grant register(int offset, int size, Set<Access> access) {
        UserMemory part = UserMemory.of(ByteBuffer.wrap(owned).slice(offset, size));
        return memory.register(domain, RegionOptions.of(size, access).over(part).at(BASE + offset), true);
    }
}
