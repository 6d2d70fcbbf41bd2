package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;

/** The header of an RDMA Read Request (RFC 5040 4.4). */
public record ReadRequest(int sinkStag, long sinkOffset, long size, int sourceStag, long sourceOffset) {
    public static final int SIZE = 28;

    static final int SINK_STAG = 0;
    static final int SINK_TO = 4;
    static final int READ_SIZE = 12;
    static final int SOURCE_STAG = 16;
    static final int SOURCE_TO = 20;

    /** The caller has checked that there are {@link #SIZE} bytes. */
    public static ReadRequest decode(Bytes bytes) {
        return new ReadRequest(
                bytes.i32(SINK_STAG),
                bytes.i64(SINK_TO),
                bytes.u32(READ_SIZE),
                bytes.i32(SOURCE_STAG),
                bytes.i64(SOURCE_TO));
    }

    public Bytes segment(int msn) {
        return DdpSegment.finish(putInto(DdpSegment.untagged(Opcode.READ_REQUEST, true, 0, msn, 0, SIZE)));
    }

    /** What is left of the request when some bytes have been answered. */
    public ReadRequest after(long bytes) {
        return new ReadRequest(sinkStag, sinkOffset + bytes, size - bytes, sourceStag, sourceOffset + bytes);
    }

    /** Whether a segment can be the first of the Response. The STag and offset of an empty one are not checked. */
    public boolean isAnsweredBy(DdpSegment response) {
        int length = response.payloadLength();
        boolean aimed = length == 0 || (response.stag() == sinkStag && response.taggedOffset() == sinkOffset);
        return aimed && (response.isLast() ? length == size : length <= size);
    }

    ByteBuffer putInto(ByteBuffer out) {
        return out.putInt(sinkStag)
                .putLong(sinkOffset)
                .putInt((int) size)
                .putInt(sourceStag)
                .putLong(sourceOffset);
    }
}
