package io.qpsim.streams.internal.codec.ib;

import io.qpsim.wire.Bytes;
import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * The ICRC of bytes that end with the pad, as a big-endian number. What switches and routers may change counts as ones.
 */
public final class Icrc {
    /** The byte of the BTH with the congestion marks. */
    private static final int CONGESTION = 4;

    private static final int[] IPV4_VARIANT = {1, 8, 10, 11};
    private static final int[] GRH_VARIANT = {1, 2, 3, 7};

    /** Each call of CRC32 has a high fixed cost, so copying a whole packet is cheaper than masking its headers apart. */
    private static final ThreadLocal<byte[]> COPY = ThreadLocal.withInitial(() -> new byte[0]);

    private Icrc() {}

    public static int ofNative(Bytes fromLrh, int bth) {
        if (bth == IbFrame.LRH + IbFrame.GRH) {
            return ofRoce(fromLrh.from(IbFrame.LRH), bth - IbFrame.LRH, false);
        }
        byte[] masked = copy(fromLrh, bth, 0);
        masked[0] |= (byte) 0xF0;
        return crcOf(masked, fromLrh.length());
    }

    /** The bytes start with the GRH or, if {@code udp}, the IP header. Eight bytes of ones stand in for the LRH. */
    public static int ofRoce(Bytes bytes, int bth, boolean udp) {
        byte[] masked = copy(bytes, bth, IbFrame.LRH);
        Arrays.fill(masked, 0, IbFrame.LRH, (byte) -1);
        boolean ipv4 = udp && bytes.u8(0) >> 4 == 4;
        masked[IbFrame.LRH] |= (byte) (ipv4 ? 0 : 0x0F);
        for (int at : ipv4 ? IPV4_VARIANT : GRH_VARIANT) {
            masked[IbFrame.LRH + at] = -1;
        }
        if (udp) {
            Arrays.fill(masked, IbFrame.LRH + bth - 2, IbFrame.LRH + bth, (byte) -1);
        }
        return crcOf(masked, IbFrame.LRH + bytes.length());
    }

    /** The bytes begin at {@code at}, and may end before their BTH does. What follows them in the array means nothing. */
    private static byte[] copy(Bytes bytes, int bth, int at) {
        int length = at + Math.max(bytes.length(), bth + CONGESTION + 1);
        byte[] masked = COPY.get();
        if (masked.length < length) {
            masked = new byte[length];
            COPY.set(masked);
        }
        bytes.copyTo(masked, at);
        masked[at + bth + CONGESTION] = -1;
        return masked;
    }

    private static int crcOf(byte[] masked, int length) {
        CRC32 crc = new CRC32();
        crc.update(masked, 0, length);
        return Integer.reverseBytes((int) crc.getValue());
    }
}
