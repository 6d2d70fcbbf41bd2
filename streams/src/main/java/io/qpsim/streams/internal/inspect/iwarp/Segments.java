package io.qpsim.streams.internal.inspect.iwarp;

import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.ReadRequest;

/** DDP segments in words. */
public final class Segments {
    private Segments() {}

    /** Such as {@code Write to STag 0x1234 at 0x1000, 16 bytes}. */
    public static String describe(DdpSegment segment) {
        if (!segment.hasHeader()) {
            return "a segment of " + bytes(segment.length());
        }
        if (segment.opcode() == Opcode.READ_REQUEST
                && !segment.isTagged()
                && segment.payloadLength() == ReadRequest.SIZE) {
            ReadRequest read = ReadRequest.decode(segment.payload());
            return "Read Request for " + bytes(read.size()) + " from " + place(read.sourceStag(), read.sourceOffset());
        }
        return header(segment) + ", " + bytes(segment.payloadLength());
    }

    static String header(DdpSegment segment) {
        String kind = kindOf(segment.opcode());
        if (segment.isTagged()) {
            return kind + " to " + place(segment.stag(), segment.taggedOffset());
        }
        return kind + " with MSN " + Integer.toUnsignedString(segment.msn())
                + (segment.qn() == segment.opcode().queue() ? "" : " on queue " + segment.qn())
                + (segment.mo() == 0 ? "" : " at offset " + segment.mo())
                + (segment.opcode().invalidates()
                        ? ", invalidating STag 0x" + Integer.toHexString(segment.stag())
                        : "");
    }

    static String bytes(long count) {
        return count + (count == 1 ? " byte" : " bytes");
    }

    static String place(int stag, long offset) {
        return "STag 0x" + Integer.toHexString(stag) + " at 0x" + Long.toHexString(offset);
    }

    static String kindOf(Opcode opcode) {
        return switch (opcode) {
            case WRITE -> "Write";
            case READ_REQUEST -> "Read Request";
            case READ_RESPONSE -> "Read Response";
            case SEND, SEND_INVALIDATE, SEND_SE, SEND_SE_INVALIDATE -> "Send";
            case TERMINATE -> "Terminate";
            case IMMEDIATE, IMMEDIATE_SE -> "Immediate";
            case ATOMIC_REQUEST -> "Atomic Request";
            case ATOMIC_RESPONSE -> "Atomic Response";
            case RESERVED -> "reserved opcode";
        };
    }
}
