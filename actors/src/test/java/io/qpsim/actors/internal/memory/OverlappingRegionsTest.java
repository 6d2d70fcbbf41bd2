package io.qpsim.actors.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.config.internal.Condition;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.verbs.Access;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.Set;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

/** Regions over memory that the caller owns, as {@code ibv_reg_mr} makes them. */
class OverlappingRegionsTest implements AddressSpace {
    private static final long BASE = 0x5000;

    private final byte[] owned = new byte[8];
    private final Domain domain = new Domain();
    private final Accessor peer = new Accessor(domain, 1, Accessor.EVERY_REMOTE_RIGHT);
    private final HostMemory memory = new HostMemory(new Dice(1, "STags"), Assertions::fail);
    private final Grant writable =
            memory.register(domain, this, BASE, 6, Set.of(Access.LOCAL_WRITE, Access.REMOTE_WRITE));
    private final Grant readable = memory.register(domain, this, BASE + 4, 4, Set.of(Access.REMOTE_READ));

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

    @Test
    void aRangeOutsideTheMemoryIsRefused() {
        assertThatThrownBy(() -> memory.register(domain, this, BASE + 4, 5, Set.of()))
                .hasMessageContaining("not in the address space");
    }

    @Override
    public boolean holds(long address, long length) {
        return address >= BASE && address + length <= BASE + owned.length;
    }

    @Override
    public void read(long address, int length, byte[] target, int at) {
        System.arraycopy(owned, (int) (address - BASE), target, at, length);
    }

    @Override
    public void write(long address, Bytes bytes) {
        bytes.copyTo(owned, (int) (address - BASE));
    }
}
