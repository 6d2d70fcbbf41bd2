package io.qpsim.streams.internal.codec.net;

import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The PFC frame of IEEE 802.1Qbb. */
public final class PauseFrame {
    public static final int ETHERTYPE = 0x8808;
    /** That of RoCE's data by custom, and here of all but CNPs. */
    public static final int PRIORITY = 3;

    public static final int LONGEST_QUANTA = 0xFFFF;
    public static final int BITS_PER_QUANTUM = 512;

    private static final long DESTINATION = 0x0180_C200_0001L;
    private static final int PAUSE = 0x0001;
    private static final int PFC = 0x0101;
    private static final int PRIORITIES = 8;
    private static final int LENGTH = 60;

    private PauseFrame() {}

    /** A time of 0 ends a pause. */
    public static Bytes encode(long sourceMac, int quanta) {
        return Bytes.wrap(ByteBuffer.allocate(LENGTH)
                .putShort((short) (DESTINATION >> 32))
                .putInt((int) DESTINATION)
                .putShort((short) (sourceMac >> 32))
                .putInt((int) sourceMac)
                .putShort((short) ETHERTYPE)
                .putShort((short) PFC)
                .putShort((short) (1 << PRIORITY))
                .putShort(Ethernet.HEADER + 4 + 2 * PRIORITY, (short) quanta)
                .array());
    }

    /** The longest time in what follows the EtherType, of PFC or of IEEE 802.3's pause. Empty if it is neither. */
    public static OptionalInt quantaOf(Bytes control) {
        if (control.length() >= 4 + 2 * PRIORITIES && control.u16(0) == PFC) {
            return OptionalInt.of(IntStream.range(0, PRIORITIES)
                    .filter(priority -> (control.u16(2) >> priority & 1) != 0)
                    .map(priority -> control.u16(4 + 2 * priority))
                    .max()
                    .orElse(0));
        }
        return control.length() >= 4 && control.u16(0) == PAUSE ? OptionalInt.of(control.u16(2)) : OptionalInt.empty();
    }
}
