package io.qpsim.streams.internal.codec.net;

import io.qpsim.wire.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.zip.Checksum;

/**
 * RFC 1071, which the JDK lacks. As its section 2 allows, words are summed eight bytes at a time, with their bytes
 * swapped.
 */
public final class InternetChecksum implements Checksum {
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private long swappedSum;
    private boolean odd;

    private InternetChecksum() {}

    /** {@code start} is the sum of a pseudo-header's words. Bytes with a right checksum in them give 0. */
    public static int of(long start, Bytes bytes) {
        InternetChecksum sum = new InternetChecksum();
        bytes.addTo(sum);
        return of(start + sum.getValue());
    }

    /** Of words of 16 or 32 bits that have been summed already. */
    public static int of(long sum) {
        return ~fold(sum) & 0xFFFF;
    }

    @Override
    public void update(int octet) {
        swappedSum += (octet & 0xFF) << (odd ? 8 : 0);
        odd = !odd;
    }

    @Override
    public void update(byte[] array, int offset, int length) {
        int whole = odd ? 0 : length & ~7;
        long wrapped = 0;
        long high = 0;
        for (int at = 0; at < whole; at += 8) {
            long words = (long) LONG.get(array, offset + at);
            wrapped += words;
            high += words >>> 32;
        }
        // The low halves are what is left of the wrapped sum without the high ones.
        swappedSum += high + (wrapped - (high << 32));
        for (int at = whole; at < length; at++) {
            update(array[offset + at]);
        }
    }

    /** The sum, not yet inverted. */
    @Override
    public long getValue() {
        return Character.reverseBytes((char) fold(swappedSum));
    }

    @Override
    public void reset() {
        swappedSum = 0;
        odd = false;
    }

    private static int fold(long sum) {
        long folded = sum;
        while (folded >>> 16 != 0) {
            folded = (folded & 0xFFFF) + (folded >>> 16);
        }
        return (int) folded;
    }
}
