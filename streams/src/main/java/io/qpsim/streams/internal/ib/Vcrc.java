package io.qpsim.streams.internal.ib;

import io.qpsim.wire.Bytes;
import java.util.stream.IntStream;

/** The VCRC: polynomial 0x100B, reflected, least significant byte first. No library has it. */
public final class Vcrc {
    /** Eight tables of 256: in table n, the CRC of a byte that has n zero bytes behind it. */
    private static final int[] TABLE = IntStream.range(0, 8 * 256)
            .map(index -> {
                int crc = index & 0xFF;
                for (int bit = 0; bit < 8 * (1 + index / 256); bit++) {
                    crc = (crc >>> 1) ^ ((crc & 1) * 0xD008);
                }
                return crc;
            })
            .toArray();

    private Vcrc() {}

    static int of(Bytes bytes) {
        int crc = 0xFFFF;
        int whole = bytes.length() & ~7;
        for (int i = 0; i < whole; i += 8) {
            long word = Long.reverseBytes(bytes.i64(i)) ^ crc;
            crc = 0;
            for (int table = 0; table < 8; table++) {
                crc ^= TABLE[table << 8 | ((int) (word >>> (56 - 8 * table)) & 0xFF)];
            }
        }
        for (int i = whole; i < bytes.length(); i++) {
            crc = (crc >>> 8) ^ TABLE[(crc ^ bytes.u8(i)) & 0xFF];
        }
        return crc ^ 0xFFFF;
    }

    /** Into the frame's last two bytes. */
    static void put(byte[] frame) {
        int crc = of(Bytes.wrap(frame).slice(0, frame.length - 2));
        frame[frame.length - 2] = (byte) crc;
        frame[frame.length - 1] = (byte) (crc >> 8);
    }

    public static boolean holds(Bytes frame) {
        int end = frame.length() - 2;
        return of(frame.slice(0, end)) == (frame.u8(end) | frame.u8(end + 1) << 8);
    }
}
