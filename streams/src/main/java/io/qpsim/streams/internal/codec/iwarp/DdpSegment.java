package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;

/**
 * A view of one ULPDU (RFC 5041 4). Any bytes make one; {@link #hasHeader} guards every accessor but {@link #isTagged}
 * and {@link #opcode}.
 */
public record DdpSegment(Bytes bytes) {
    public static final int TAGGED_HEADER = 14;
    public static final int UNTAGGED_HEADER = 18;
    public static final int VERSION = 1;

    static final int T = 0x80;
    static final int L = 0x40;
    static final int STAG = 2;
    static final int TO = 6;
    static final int QN = 6;
    static final int MSN = 10;
    static final int MO = 14;

    /** A tagged segment, positioned for its payload to be put. */
    public static ByteBuffer tagged(Opcode opcode, boolean last, int stag, long offset, int payloadLength) {
        return start(TAGGED_HEADER + payloadLength, T, opcode, last)
                .putInt(stag)
                .putLong(offset);
    }

    /** An untagged segment on its opcode's queue, positioned for its payload to be put. */
    public static ByteBuffer untagged(
            Opcode opcode, boolean last, int invalidateStag, int msn, int mo, int payloadLength) {
        return start(UNTAGGED_HEADER + payloadLength, 0, opcode, last)
                .putInt(invalidateStag)
                .putInt(Math.max(0, opcode.queue()))
                .putInt(msn)
                .putInt(mo);
    }

    /** A segment from {@link #tagged} or {@link #untagged}, once its payload is in. */
    public static Bytes finish(ByteBuffer segment) {
        return FrameBuffer.under(segment).bytes();
    }

    private static ByteBuffer start(int size, int model, Opcode opcode, boolean last) {
        return FrameBuffer.of(size)
                .writer()
                .put((byte) (model | (last ? L : 0) | VERSION))
                .put((byte) (VERSION << 6 | opcode.number()));
    }

    public int length() {
        return bytes.length();
    }

    public boolean isTagged() {
        return !bytes.isEmpty() && (bytes.u8(0) & T) != 0;
    }

    public Opcode opcode() {
        return length() < 2 ? Opcode.RESERVED : Opcode.of(bytes.u8(1) & 0x0F);
    }

    public int headerLength() {
        return isTagged() ? TAGGED_HEADER : UNTAGGED_HEADER;
    }

    public boolean hasHeader() {
        return length() >= headerLength();
    }

    public boolean isLast() {
        return (bytes.u8(0) & L) != 0;
    }

    public int ddpVersion() {
        return bytes.u8(0) & 0x03;
    }

    public int rdmapVersion() {
        return bytes.u8(1) >> 6;
    }

    /** The STag of a tagged segment, or the one that an untagged segment invalidates. */
    public int stag() {
        return bytes.i32(STAG);
    }

    public long taggedOffset() {
        return bytes.i64(TO);
    }

    public long qn() {
        return bytes.u32(QN);
    }

    public int msn() {
        return bytes.i32(MSN);
    }

    public long mo() {
        return bytes.u32(MO);
    }

    public int payloadLength() {
        return length() - headerLength();
    }

    public Bytes payload() {
        return bytes.from(headerLength());
    }
}
