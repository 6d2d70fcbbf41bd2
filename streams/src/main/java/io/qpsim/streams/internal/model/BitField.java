package io.qpsim.streams.internal.model;

import io.qpsim.wire.Bytes;

/** The bits of {@code mask} in the big-endian number of {@code size} bytes at {@code offset}. */
public record BitField(int offset, int size, long mask) {

    public BitField(int offset, int size) {
        this(offset, size, -1L >>> (64 - 8 * size));
    }

    public boolean isFlag() {
        return Long.bitCount(mask) == 1;
    }

    public long read(Bytes bytes, int base) {
        int at = base + offset;
        long word = switch (size) {
            case 1 -> bytes.u8(at);
            case 2 -> bytes.u16(at);
            case 3 -> bytes.u8(at) << 16 | bytes.u16(at + 1);
            case 4 -> bytes.u32(at);
            default -> bytes.i64(at) >>> (64 - 8 * size);
        };
        return (word & mask) >>> Long.numberOfTrailingZeros(mask);
    }

    /** A value that is too wide loses its high bits, as a PSN must. */
    public void write(byte[] bytes, int base, long value) {
        long bits = value << Long.numberOfTrailingZeros(mask);
        if (size == 1) {
            bytes[base + offset] = (byte) ((bytes[base + offset] & ~mask) | (bits & mask));
            return;
        }
        for (int i = 0; i < size; i++) {
            int at = base + offset + size - 1 - i;
            long byteMask = mask >>> (8 * i);
            bytes[at] = (byte) ((bytes[at] & ~byteMask) | (bits >>> (8 * i) & byteMask));
        }
    }
}
