package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.Rules;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Op;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An MPA Request or Reply (RFC 5044 7.1.1).
 *
 * @param markers whether the sender wants markers in what it <em>receives</em>
 * @param privateData the application's, without the enhanced word
 */
public record MpaFrame(
        boolean reply,
        boolean markers,
        boolean crc,
        boolean reject,
        int revision,
        @Nullable Enhanced enhanced,
        Bytes privateData) {
    public static final int HEADER = 20;

    static final int FLAGS = 16;
    static final int REVISION = 17;
    static final int LENGTH = 18;
    static final int M = 0x80;
    static final int C = 0x40;
    static final int R = 0x20;
    static final int S = 0x10;

    public static final Bytes REQUEST_KEY = Bytes.utf8("MPA ID Req Frame");
    public static final Bytes REPLY_KEY = Bytes.utf8("MPA ID Rep Frame");

    /** The word that opens the private data of revision 2 (RFC 6581 9). */
    public record Enhanced(int ird, int ord, boolean peerToPeer, Set<DeviceProfile.Rtr> rtr) {
        public static final int SIZE = 4;
        /** As a depth, this leaves the negotiation to the applications. */
        public static final int UNNEGOTIATED = 0x3FFF;

        static final int A = 1 << 31;
        static final int B = 1 << 30;
        static final int C = 1 << 15;
        static final int D = 1 << 14;

        int encode() {
            // Without A, the bits B, C and D are sent as 0 (RFC 6581 9.2).
            return (peerToPeer ? A | rtr.stream().mapToInt(Enhanced::bit).sum() : 0) | ird << 16 | ord;
        }

        static Enhanced decode(int word) {
            Set<DeviceProfile.Rtr> rtr = EnumSet.allOf(DeviceProfile.Rtr.class);
            rtr.removeIf(kind -> (word & A) == 0 || (word & bit(kind)) == 0);
            return new Enhanced(word >> 16 & UNNEGOTIATED, word & UNNEGOTIATED, (word & A) != 0, rtr);
        }

        private static int bit(DeviceProfile.Rtr kind) {
            return switch (kind) {
                case SEND -> B;
                case WRITE -> C;
                case READ -> D;
            };
        }
    }

    /** What the bytes received so far amount to. */
    public sealed interface Parsed {}

    public record Incomplete() implements Parsed {}

    public record Whole(MpaFrame frame, int size) implements Parsed {}

    public record Malformed(Rule rule, String problem) implements Parsed {}

    public Bytes encode() {
        int length = privateData.length() + (enhanced == null ? 0 : Enhanced.SIZE);
        ByteBuffer out = ByteBuffer.allocate(HEADER + length).put((reply ? REPLY_KEY : REQUEST_KEY).toArray());
        out.put((byte) ((markers ? M : 0) | (crc ? C : 0) | (reject ? R : 0) | (enhanced == null ? 0 : S)))
                .put((byte) revision)
                .putShort((short) length);
        if (enhanced != null) {
            out.putInt(enhanced.encode());
        }
        return Bytes.wrap(out.put(privateData.toArray()).array());
    }

    /** Reads the frame that opens a stream, for a receiver that wants a Reply or a Request and has these limits. */
    public static Parsed decode(Bytes bytes, boolean reply, int maxRevision, int maxPrivateData) {
        if (bytes.length() < HEADER) {
            return new Incomplete();
        }
        int flags = bytes.u8(FLAGS);
        int revision = bytes.u8(REVISION);
        int length = bytes.u16(LENGTH);
        boolean enhanced = isEnhanced(bytes);
        if (!bytes.startsWith(reply ? REPLY_KEY : REQUEST_KEY)) {
            return new Malformed(
                    Rules.MPA_2_STARTUP_KEY,
                    "the key is " + bytes.slice(0, FLAGS) + ", not " + (reply ? REPLY_KEY : REQUEST_KEY));
        } else if (revision < 1 || revision > maxRevision) {
            return new Malformed(
                    enhanced && revision == 2 ? Rules.MPA2_3_NO_REVISION_2 : Rules.MPA_3_REVISION,
                    "revision " + revision + " cannot be used here");
        } else if (length > maxPrivateData) {
            return new Malformed(
                    Rules.MPA_4_PRIVATE_DATA_SIZE, length + " bytes of private data are more than " + maxPrivateData);
        } else if (enhanced && length < Enhanced.SIZE) {
            return new Malformed(Rules.MPA2_1_ENHANCED_FLAG, "an enhanced frame lacks its IRD and ORD");
        } else if (bytes.length() < HEADER + length) {
            return new Incomplete();
        }
        Bytes data = bytes.slice(HEADER, length);
        return new Whole(
                new MpaFrame(
                        reply,
                        (flags & M) != 0,
                        (flags & C) != 0,
                        reply && (flags & R) != 0,
                        revision,
                        enhanced ? Enhanced.decode(data.i32(0)) : null,
                        enhanced ? data.from(Enhanced.SIZE) : data),
                HEADER + length);
    }

    /** MPA_REQUEST or MPA_REPLY if the bytes open with the header of one. */
    static Optional<Op> kindOf(Bytes bytes) {
        if (bytes.length() < HEADER) {
            return Optional.empty();
        }
        return bytes.startsWith(REQUEST_KEY)
                ? Optional.of(Op.MPA_REQUEST)
                : Optional.of(Op.MPA_REPLY).filter(op -> bytes.startsWith(REPLY_KEY));
    }

    /** Before revision 2 the S bit is reserved, and so ignored. */
    static boolean isEnhanced(Bytes header) {
        return header.length() > REVISION && header.u8(REVISION) >= 2 && (header.u8(FLAGS) & S) != 0;
    }
}
