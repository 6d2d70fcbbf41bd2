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

    /** The copy that is masked ends with the BTH, which leaves the CRC whole blocks to work on. */
    private static final int BTH = 12;

    private static final int[] IPV4_VARIANT = {1, 8, 10, 11};
    private static final int[] GRH_VARIANT = {1, 2, 3, 7};

    private Icrc() {}

    public static int ofNative(Bytes fromLrh, int bth) {
        if (bth == IbFrame.LRH + IbFrame.GRH) {
            return ofRoce(fromLrh.from(IbFrame.LRH), bth - IbFrame.LRH, false);
        }
        byte[] masked = new byte[bth + BTH];
        int headers = copy(fromLrh, masked, 0);
        masked[0] |= (byte) 0xF0;
        return finish(masked, headers, fromLrh.from(headers));
    }

    /** The bytes start with the GRH or, if {@code udp}, the IP header. Eight bytes of ones stand in for the LRH. */
    public static int ofRoce(Bytes bytes, int bth, boolean udp) {
        byte[] masked = new byte[IbFrame.LRH + bth + BTH];
        Arrays.fill(masked, 0, IbFrame.LRH, (byte) -1);
        int headers = copy(bytes, masked, IbFrame.LRH);
        boolean ipv4 = udp && bytes.u8(0) >> 4 == 4;
        masked[IbFrame.LRH] |= (byte) (ipv4 ? 0 : 0x0F);
        for (int at : ipv4 ? IPV4_VARIANT : GRH_VARIANT) {
            masked[IbFrame.LRH + at] = -1;
        }
        if (udp) {
            Arrays.fill(masked, IbFrame.LRH + bth - 2, IbFrame.LRH + bth, (byte) -1);
        }
        return finish(masked, IbFrame.LRH + headers, bytes.from(headers));
    }

    private static int copy(Bytes bytes, byte[] masked, int at) {
        int length = Math.min(bytes.length(), masked.length - at);
        bytes.slice(0, length).copyTo(masked, at);
        masked[masked.length - BTH + CONGESTION] = -1;
        return length;
    }

    private static int finish(byte[] masked, int length, Bytes rest) {
        CRC32 crc = new CRC32();
        crc.update(masked, 0, length);
        rest.addTo(crc);
        return Integer.reverseBytes((int) crc.getValue());
    }
}
