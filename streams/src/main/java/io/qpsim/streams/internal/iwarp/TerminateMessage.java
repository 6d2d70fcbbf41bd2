package io.qpsim.streams.internal.iwarp;

import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Hdrct;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Builds and reads the payload of a Terminate (RFC 5040 4.8). */
public final class TerminateMessage {
    public static final int CONTROL = 4;

    private static final int M = 0x80;
    private static final int D = 0x40;
    private static final int R = 0x20;
    private static final int READ_HEADERS = DdpSegment.UNTAGGED_HEADER + ReadRequest.SIZE;

    private TerminateMessage() {}

    public static Bytes payload(
            TerminateCause cause, TerminateRules.Headers headers, @Nullable DdpSegment frame, long bytesAnswered) {
        ByteBuffer out = ByteBuffer.allocate(CONTROL + 2 + READ_HEADERS)
                .putShort((short) encode(cause))
                .putShort((short) 0);
        if (frame != null) {
            switch (headers) {
                case BY_CAUSE -> copyByCause(out, cause, frame, bytesAnswered);
                case BY_FRAME -> copyByFrame(out, frame);
                case NONE -> {}
            }
        }
        return Bytes.wrap(out.array()).slice(0, out.position());
    }

    /** The whole ULPDU. A stream has at most one Terminate, so its MSN is 1. */
    public static Bytes segment(Bytes payload) {
        return Bytes.wrap(DdpSegment.untagged(Opcode.TERMINATE, true, 0, 1, 0, payload.length())
                .put(payload.toArray())
                .array());
    }

    public static TerminateCause causeOf(Bytes payload) {
        return decodeCause(payload.u16(0));
    }

    static TerminateCause decodeCause(long bits) {
        return new TerminateCause((int) bits >> 12, (int) bits >> 8 & 0x0F, (int) bits & 0xFF);
    }

    static Hdrct decodeHdrct(long bits) {
        return new Hdrct((bits & M) != 0, (bits & D) != 0, (bits & R) != 0);
    }

    static long encode(TerminateCause cause) {
        return (long) cause.layer() << 12 | (long) cause.etype() << 8 | cause.code();
    }

    static long encode(Hdrct hdrct) {
        return (hdrct.m() ? M : 0) | (hdrct.d() ? D : 0) | (hdrct.r() ? R : 0);
    }

    /**
     * Figure 10. Where it and the prose disagree we send less: nothing with a local catastrophic error, and R only with a
     * protection error on a Read Request.
     */
    private static void copyByCause(ByteBuffer out, TerminateCause cause, DdpSegment frame, long bytesAnswered) {
        if (cause.layer() > 1 || cause.etype() == 0 || !frame.hasHeader()) {
            return;
        }
        boolean read = cause.layer() == 0 && cause.etype() == 1 && isReadRequest(frame);
        copy(out, M | D | (read ? R : 0), frame, frame.headerLength());
        if (read) {
            ReadRequest.decode(frame.payload()).after(bytesAnswered).putInto(out);
        }
    }

    /** As nes does: whatever the frame is long enough to hold, whatever the cause. */
    private static void copyByFrame(ByteBuffer out, DdpSegment frame) {
        if (isReadRequest(frame)) {
            copy(out, M | D | R, frame, READ_HEADERS);
        } else if (frame.hasHeader()) {
            copy(out, M | D, frame, frame.headerLength());
        } else if (frame.length() > 0) {
            copy(out, M, frame, 0);
        }
    }

    private static boolean isReadRequest(DdpSegment frame) {
        return !frame.isTagged() && frame.opcode() == Opcode.READ_REQUEST && frame.length() >= READ_HEADERS;
    }

    private static void copy(ByteBuffer out, int hdrct, DdpSegment frame, int bytes) {
        out.put(2, (byte) hdrct)
                .putShort((short) frame.length())
                .put(frame.bytes().slice(0, bytes).toArray());
    }
}
