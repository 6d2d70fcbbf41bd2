package io.qpsim.streams.internal.inspect.iwarp;

import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Recognises, describes and checks the start-up frames of MPA (RFC 5044 7.1, RFC 6581 9). */
final class StartupFrames {
    /** As much of a key as no other protocol opens with. */
    static final int TELLING = 8;

    private static final int MOST_PRIVATE_DATA = 512;
    static final int LONGEST = MpaFrame.HEADER + MOST_PRIVATE_DATA;

    private StartupFrames() {}

    static boolean opensWithKey(Bytes bytes) {
        return bytes.startsWith(MpaFrame.REQUEST_KEY.slice(0, TELLING));
    }

    /** Whether the bytes could be the start of either key, or are a key with a few wrong bytes. */
    static boolean resemblesKey(Bytes bytes) {
        int length = Math.min(bytes.length(), MpaFrame.REQUEST_KEY.length());
        long wrong = IntStream.range(0, length)
                .filter(i -> bytes.u8(i) != MpaFrame.REQUEST_KEY.u8(i) && bytes.u8(i) != MpaFrame.REPLY_KEY.u8(i))
                .count();
        return wrong <= (length < MpaFrame.REQUEST_KEY.length() ? 0 : 4);
    }

    static MpaFrame.Parsed decode(Bytes bytes, boolean reply) {
        return MpaFrame.decode(bytes, reply, 2, MOST_PRIVATE_DATA);
    }

    /** The private data would keep its frame alive. */
    static MpaFrame withoutPrivateData(MpaFrame frame) {
        return new MpaFrame(
                frame.reply(),
                frame.markers(),
                frame.crc(),
                frame.reject(),
                frame.revision(),
                frame.enhanced(),
                Bytes.EMPTY);
    }

    /** The flags say whether the capture has the enhanced word, and the private data. */
    static String describe(MpaFrame frame, boolean hasWord, boolean hasData) {
        List<String> parts = new ArrayList<>();
        parts.add("revision " + frame.revision());
        parts.add(frame.crc() ? "CRC" : "no CRC");
        parts.add(frame.markers() ? "markers" : "no markers");
        MpaFrame.Enhanced word = frame.enhanced();
        if (word != null && hasWord) {
            parts.add("IRD " + depth(word.ird()) + ", ORD " + depth(word.ord()));
            if (word.peerToPeer()) {
                parts.add("peer-to-peer with RTR " + names(word.rtr()));
            }
        }
        if (!frame.privateData().isEmpty()) {
            parts.add(hasData ? "private data " + frame.privateData() : "private data not captured");
        }
        return (frame.reject() ? "a rejecting MPA Reply: " : frame.reply() ? "an MPA Reply: " : "an MPA Request: ")
                + String.join(", ", parts);
    }

    static void check(MpaFrame request, MpaFrame reply, Findings.Report report) {
        MpaFrame.Enhanced asked = request.enhanced();
        MpaFrame.Enhanced given = reply.enhanced();
        if (reply.revision() > request.revision()) {
            report.error(Rules.MPA_3_REVISION, "the Reply has a higher revision than the Request");
        } else if ((asked == null) != (given == null)) {
            report.note(Rules.MPA2_2_REPLY_IN_KIND, "only one of the Request and the Reply has an IRD and an ORD");
        }
        if (asked == null || given == null) {
            return;
        }
        if (given.ord() != MpaFrame.Enhanced.UNNEGOTIATED && given.ord() > asked.ird()) {
            report.note(
                    Rules.MPA2_5_RESPONDER_ORD,
                    "the Reply's ORD of " + given.ord() + " is above the Request's IRD of " + asked.ird()
                            + ", so the initiator must raise its IRD or terminate");
        }
        if (asked.peerToPeer() != given.peerToPeer()) {
            report.error(Rules.MPA2_10_PEER_TO_PEER_FLAG, "the Reply does not repeat the Request's peer-to-peer flag");
        } else if (given.peerToPeer() && given.rtr().isEmpty()) {
            report.error(Rules.MPA2_11_RTR_OFFERED, "the peer-to-peer Reply names no ready-to-receive message");
        } else if (given.peerToPeer() && Collections.disjoint(asked.rtr(), given.rtr())) {
            report.note(Rules.MPA2_13_SETUP_ERROR, Condition.NO_MATCHING_RTR.meaning());
        }
    }

    /**
     * How many Reads and atomics the sender of a frame may have outstanding. An initiator raises its IRD to the Reply's
     * ORD.
     */
    static int mostReads(MpaFrame sender, MpaFrame receiver) {
        if (sender.enhanced() == null || receiver.enhanced() == null) {
            return MpaFrame.Enhanced.UNNEGOTIATED;
        }
        return Math.max(
                receiver.enhanced().ird(), sender.reply() ? sender.enhanced().ord() : 0);
    }

    /** {@code first} is the initiator's first segment. */
    static void checkRtr(MpaFrame reply, DdpSegment first, Findings.Report report) {
        Set<DeviceProfile.Rtr> allowed =
                reply.enhanced() == null ? Set.of() : reply.enhanced().rtr();
        boolean agreed = switch (first.opcode()) {
            case SEND -> allowed.contains(DeviceProfile.Rtr.SEND) && first.payloadLength() == 0;
            case WRITE -> allowed.contains(DeviceProfile.Rtr.WRITE) && first.payloadLength() == 0;
            case READ_REQUEST -> allowed.contains(DeviceProfile.Rtr.READ);
            case SEND_INVALIDATE, SEND_SE, SEND_SE_INVALIDATE, IMMEDIATE, IMMEDIATE_SE -> false;
            case READ_RESPONSE, ATOMIC_REQUEST, ATOMIC_RESPONSE, TERMINATE, RESERVED -> false;
        };
        if (!agreed && !allowed.isEmpty()) {
            report.note(
                    Rules.MPA2_12_RTR_FIRST,
                    "the first FPDU is not the agreed ready-to-receive message, an empty " + names(allowed));
        }
    }

    private static String depth(int depth) {
        return depth == MpaFrame.Enhanced.UNNEGOTIATED ? "left to the application" : String.valueOf(depth);
    }

    private static String names(Set<DeviceProfile.Rtr> kinds) {
        return kinds.isEmpty()
                ? "none"
                : kinds.stream()
                        .sorted()
                        .map(kind ->
                                kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(" or "));
    }
}
