package io.qpsim.actors.internal.memory;

import io.qpsim.verbs.UserMemory;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;

/** Memory that the caller owns, with its first byte at an address. */
record UserSpace(UserMemory memory, long base) implements AddressSpace {
    @Override
    public void read(long address, int length, byte[] target, int at) {
        memory.read(address - base, ByteBuffer.wrap(target, at, length));
    }

    @Override
    public void write(long address, Bytes bytes) {
        memory.write(address - base, bytes);
    }
}
