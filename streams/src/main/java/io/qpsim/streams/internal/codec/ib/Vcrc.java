package io.qpsim.streams.internal.codec.ib;

import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** The VCRC: polynomial 0x100B, reflected, least significant byte first. No library has it. */
public final class Vcrc {
    private static final int[] TABLE = IntStream.range(0, 256)
            .map(value -> {
                int crc = value;
                for (int bit = 0; bit < 8; bit++) {
                    crc = (crc >>> 1) ^ ((crc & 1) * 0xD008);
                }
                return crc;
            })
            .toArray();

    /** The polynomial's degree, and so how many words of 8 bytes are left by {@link #of}. */
    private static final int DEGREE = 16;

    private Vcrc() {}

    /**
     * The 64th power of the polynomial is a multiple of it, with the same five terms a whole word apart. Dividing by
     * that takes four XORs a word, and leaves only the last words to the table.
     */
    static int of(Bytes bytes) {
        int divided = bytes.length() / Long.BYTES - DEGREE;
        if (divided <= 0) {
            return update(0xFFFF, bytes) ^ 0xFFFF;
        }
        // Word n of the quotient is at n + DEGREE. The initial value is as if the first two bytes were inverted.
        long[] quotient = new long[divided + 2 * DEGREE];
        quotient[DEGREE] = bytes.i64(0) ^ 0xFFFFL << 48;
        for (int n = 1; n < divided; n++) {
            quotient[n + DEGREE] = bytes.i64(Long.BYTES * n) ^ carried(quotient, n);
        }
        ByteBuffer remainder = ByteBuffer.allocate(Long.BYTES * DEGREE);
        for (int n = divided; n < divided + DEGREE; n++) {
            remainder.putLong(bytes.i64(Long.BYTES * n) ^ carried(quotient, n));
        }
        return update(update(0, Bytes.wrap(remainder.array())), bytes.from(Long.BYTES * (divided + DEGREE))) ^ 0xFFFF;
    }

    /** The terms below the top one are 12, 3, 1 and 0. */
    private static long carried(long[] quotient, int n) {
        return quotient[n + 12] ^ quotient[n + 3] ^ quotient[n + 1] ^ quotient[n];
    }

    static int update(int start, Bytes bytes) {
        int crc = start;
        for (int i = 0; i < bytes.length(); i++) {
            crc = (crc >>> 8) ^ TABLE[(crc ^ bytes.u8(i)) & 0xFF];
        }
        return crc;
    }

    /** Into the frame's last two bytes. */
    static void put(FrameBuffer frame) {
        int end = frame.length() - 2;
        frame.putShort(end, Short.reverseBytes((short) of(frame.bytes().slice(0, end))));
    }

    public static boolean holds(Bytes frame) {
        int end = frame.length() - 2;
        return of(frame.slice(0, end)) == (frame.u8(end) | frame.u8(end + 1) << 8);
    }
}
