package io.qpsim.streams.internal.inspect.iwarp;

import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.ReadRequest;
import io.qpsim.wire.Bytes;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest segments that one end has sent, among which a Terminate's cause is sought. */
final class RecentSegments {
    private static final int MOST = 4096;
    private static final int FEWEST = 8;
    private static final int BYTES_PER_SUSPECT = 140;
    private static final int HEADERS = DdpSegment.UNTAGGED_HEADER + ReadRequest.SIZE;

    /** {@code headers} are those of a segment of {@code length} bytes. */
    private record Suspect(int frame, DdpSegment headers, int length) {
        /** Untagged segments go by their MSNs. siw puts other things there, so Read Requests go by what they ask. */
        boolean isCopiedAs(DdpSegment copy) {
            if (copy.length() >= HEADERS && headers.length() == HEADERS && !copy.isTagged()) {
                ReadRequest own = ReadRequest.decode(headers.payload());
                ReadRequest copied = ReadRequest.decode(copy.payload());
                return headers.msn() == copy.msn()
                        ? headers.qn() == copy.qn()
                        : own.equals(copied) && copy.msn() == own.size();
            }
            return headers.bytes().startsWith(copy.bytes().slice(0, copy.headerLength()));
        }

        @Override
        public String toString() {
            return "frame " + frame + " ("
                    + (length == headers.length()
                            ? Segments.describe(headers)
                            : Segments.header(headers) + ", " + Segments.bytes(length - headers.headerLength()))
                    + ")";
        }
    }

    private ArrayDeque<Suspect> latest = new ArrayDeque<>(1);
    /** The first segment in which the checks found a fault. */
    private @Nullable String convicted;

    private boolean usedExtensions;

    void add(int frame, DdpSegment segment, int visible) {
        boolean isRead = segment.opcode() == Opcode.READ_REQUEST && Math.min(visible, segment.length()) >= HEADERS;
        byte[] headers = segment.bytes()
                .slice(0, isRead ? HEADERS : segment.headerLength())
                .toArray();
        latest.add(new Suspect(frame, new DdpSegment(Bytes.wrap(headers)), segment.length()));
        usedExtensions |= !segment.opcode().isBasic();
        if (latest.size() > MOST) {
            latest.remove();
        }
    }

    void convict(int frame, DdpSegment segment) {
        convicted = convicted == null ? "frame " + frame + " (" + Segments.describe(segment) + ")" : convicted;
    }

    /** Whether anything was sent that a receiver may refuse for its version or opcode. */
    boolean hasStrangeSegment() {
        return convicted != null || usedExtensions;
    }

    /** Ends the sentence on a Terminate that has copied this header, or none. */
    String blame(@Nullable DdpSegment copy) {
        if (copy != null) {
            List<Suspect> alike =
                    latest.stream().filter(suspect -> suspect.isCopiedAs(copy)).toList();
            if (!alike.isEmpty()) {
                return "provoked by " + alike.get(alike.size() - 1)
                        + (alike.size() == 1
                                ? ""
                                : ", or by an earlier one with that header, from frame " + alike.get(0).frame + " on");
            }
        }
        if (convicted != null) {
            return "provoked by " + convicted;
        }
        if (copy != null) {
            return "provoked by a " + Segments.header(copy) + " that is not among the segments seen";
        }
        return "it names no segment" + (latest.isEmpty() ? "" : ", and the last before it was " + latest.getLast());
    }

    long weight() {
        return (long) BYTES_PER_SUSPECT * latest.size();
    }

    void shrink() {
        latest = new ArrayDeque<>(
                latest.stream().skip(Math.max(0, latest.size() - FEWEST)).toList());
    }
}
