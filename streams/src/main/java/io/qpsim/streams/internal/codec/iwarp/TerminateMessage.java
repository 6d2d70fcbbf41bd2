package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Hdrct;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds and reads the payload of a Terminate (RFC 5040 4.8). */
public final class TerminateMessage {
    public static final int CONTROL = 4;

    private static final int M = 0x80;
    private static final int D = 0x40;
    private static final int R = 0x20;
    private static final int READ_HEADERS = DdpSegment.UNTAGGED_HEADER + ReadRequest.SIZE;

    /** Where the copied headers start, after the segment's length. */
    private static final int COPY = CONTROL + 2;

    /** A wrong version or opcode, after which siw does not trust the header. */
    private static final Set<TerminateCause> UNKNOWN_LAYOUT = Stream.of("1/1/04", "1/2/06", "0/2/05", "0/2/06")
            .map(TerminateCause::parse)
            .collect(Collectors.toUnmodifiableSet());

    private static final Set<Integer> SIW_HDRCTS = Set.of(0x03, 0x07);

    /** Those of siw's Terminates without headers whose first two bytes are no registered cause. */
    private static final Set<Integer> BARE_OF_SIW = Set.of(0x0202, 0x0203, 0x0204, 0x2106);

    private TerminateMessage() {}

    public static Bytes payload(
            TerminateCause cause, TerminateRules.Headers headers, @Nullable DdpSegment frame, long bytesAnswered) {
        ByteBuffer out = ByteBuffer.allocate(COPY + READ_HEADERS)
                .putShort((short) encode(cause))
                .putShort((short) 0);
        if (frame != null) {
            switch (headers) {
                case BY_CAUSE -> copyByCause(out, cause, frame, bytesAnswered);
                case BY_FRAME -> copyByFrame(out, frame);
                case SIW -> copyAsSiw(out, cause, frame, bytesAnswered);
                case NONE -> {}
            }
        }
        return Bytes.wrap(out.array()).slice(0, out.position());
    }

    /** The whole ULPDU. A stream has at most one Terminate, so its MSN is 1. */
    public static Bytes segment(Bytes payload) {
        return DdpSegment.finish(DdpSegment.untagged(Opcode.TERMINATE, true, 0, 1, 0, payload.length())
                .put(payload.toArray()));
    }

    /** Turns a payload in the RFC's layout into this one. Doing it twice undoes it. */
    public static Bytes inLayout(TerminateRules.Layout layout, Bytes payload) {
        if (layout == TerminateRules.Layout.RFC) {
            return payload;
        }
        byte[] turned = payload.toArray();
        turned[0] = (byte) (payload.u8(0) << 4 | payload.u8(0) >> 4);
        turned[2] = (byte) (Integer.reverse(payload.u8(2)) >>> 24);
        return Bytes.wrap(turned);
    }

    /**
     * The layout, as far as the bytes tell. Four of siw's Terminates are also valid in the RFC's, and count as that:
     * its 0/2/05 and 0/2/06 read as 2/0/05 and 2/0/06, and its 2/0/06 and 2/0/07 as 0/2/06 and 0/2/07.
     */
    public static TerminateRules.Layout layoutOf(Bytes payload) {
        boolean siw = payload.length() == CONTROL
                ? payload.u8(2) == 0 && BARE_OF_SIW.contains(payload.u16(0))
                : payload.length() > CONTROL && SIW_HDRCTS.contains(payload.u8(2));
        return siw ? TerminateRules.Layout.SIW : TerminateRules.Layout.RFC;
    }

    /** The cause that the sender meant, by {@link #layoutOf}. */
    public static TerminateCause causeOf(Bytes payload) {
        return decodeCause(inLayout(layoutOf(payload), payload).u16(0));
    }

    /** The header bits that the sender meant, by {@link #layoutOf}. */
    public static Hdrct hdrctOf(Bytes payload) {
        return decodeHdrct(inLayout(layoutOf(payload), payload).u8(2));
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
     * Figure 10. Where it and the prose disagree we send less: nothing with a local catastrophic error, and R only with
     * a protection error on a Read Request.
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

    /**
     * As siw does: the length leaves out the headers, and every protection error has R. A Read Request is rebuilt from
     * the response that failed, with the Read's size in place of its MSN and the bytes answered as its MO.
     */
    private static void copyAsSiw(ByteBuffer out, TerminateCause cause, DdpSegment frame, long bytesAnswered) {
        if (cause.layer() > 1
                || (cause.layer() == 0 && cause.etype() == 0)
                || UNKNOWN_LAYOUT.contains(cause)
                || !frame.hasHeader()) {
            return;
        }
        boolean protection = cause.layer() == 0 && cause.etype() == 1;
        boolean read = isReadRequest(frame);
        copy(out, M | D | (protection ? R : 0), frame, protection && read ? READ_HEADERS : frame.headerLength());
        out.putShort(CONTROL, (short) (frame.length() - (read ? READ_HEADERS : frame.headerLength())));
        if (protection && read) {
            out.putInt(COPY + DdpSegment.MSN, (int)
                            ReadRequest.decode(frame.payload()).size())
                    .putInt(COPY + DdpSegment.MO, (int) bytesAnswered);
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
