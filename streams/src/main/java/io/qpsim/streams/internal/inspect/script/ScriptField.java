package io.qpsim.streams.internal.inspect.script;

import java.util.stream.IntStream;

/**
 * A field that a script can name. Omni-Path's are little-endian and lie across bytes at will, so it goes bit by bit.
 *
 * @param first counts from the top bit of the header's first byte, or from its bottom bit if little-endian
 */
record ScriptField(String name, int first, int width, boolean littleEndian, long initial) {
    static ScriptField big(String name, int first, int width) {
        return new ScriptField(name, first, width, false, 0);
    }

    static ScriptField little(String name, int first, int width) {
        return new ScriptField(name, first, width, true, 0);
    }

    ScriptField initially(long value) {
        return new ScriptField(name, first, width, littleEndian, value);
    }

    /** The part of a value that fits. */
    long cut(long value) {
        return value & -1L >>> -width;
    }

    long read(byte[] bytes, int base) {
        return IntStream.range(0, width)
                .mapToLong(bit -> (bytes[base + place(bit) / 8] & mask(bit)) == 0 ? 0 : 1L << bit)
                .sum();
    }

    void write(byte[] bytes, int base, long value) {
        for (int bit = 0; bit < width; bit++) {
            int at = base + place(bit) / 8;
            bytes[at] = (byte) ((value >>> bit & 1) == 0 ? bytes[at] & ~mask(bit) : bytes[at] | mask(bit));
        }
    }

    private int place(int bit) {
        return littleEndian ? first + bit : first + width - 1 - bit;
    }

    private int mask(int bit) {
        return littleEndian ? 1 << (place(bit) % 8) : 0x80 >> (place(bit) % 8);
    }
}
