package io.qpsim.streams.internal.ib;

import io.qpsim.wire.Bytes;
import java.util.stream.IntStream;

/** The VCRC: polynomial 0x100B, reflected, least significant byte first. No library has it. */
final class Vcrc {
    private static final int[] TABLE = IntStream.range(0, 256)
            .map(value -> {
                int crc = value;
                for (int bit = 0; bit < 8; bit++) {
                    crc = (crc >>> 1) ^ ((crc & 1) * 0xD008);
                }
                return crc;
            })
            .toArray();

    private Vcrc() {}

    static int of(Bytes bytes) {
        int crc = 0xFFFF;
        for (int i = 0; i < bytes.length(); i++) {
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

    static boolean holds(Bytes frame) {
        int end = frame.length() - 2;
        return of(frame.slice(0, end)) == (frame.u8(end) | frame.u8(end + 1) << 8);
    }
}
