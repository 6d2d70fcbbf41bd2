package io.qpsim.benchmarks;

import io.qpsim.streams.internal.codec.net.InternetChecksum;
import io.qpsim.wire.Bytes;
import java.util.zip.CRC32C;

/**
 * The least that a wire-true bulk run could do: each side copies every byte once, and takes a CRC and a checksum of it.
 */
public final class Limit {
    static final int PAYLOAD = 1440;

    private static final int REGION = 1 << 20;

    private final byte[] source = new byte[REGION];
    private final byte[] frame = new byte[PAYLOAD];
    private final byte[] target = new byte[REGION];
    private final CRC32C crc = new CRC32C();
    private int at;

    /** Takes the number of bytes. */
    public static void main(String[] args) {
        Limit limit = new Limit();
        long sum = 0;
        for (long left = Long.parseLong(args[0]); left > 0; left -= PAYLOAD) {
            sum += limit.movePacket();
        }
        System.out.println(sum);
    }

    long movePacket() {
        at = at + 2 * PAYLOAD > REGION ? 0 : at + PAYLOAD;
        System.arraycopy(source, at, frame, 0, PAYLOAD);
        long sums = check() + check();
        System.arraycopy(frame, 0, target, at, PAYLOAD);
        return sums;
    }

    private long check() {
        crc.reset();
        crc.update(frame);
        return crc.getValue() + InternetChecksum.of(0, Bytes.wrap(frame));
    }
}
