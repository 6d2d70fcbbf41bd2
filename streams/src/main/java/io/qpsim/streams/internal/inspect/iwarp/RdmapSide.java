package io.qpsim.streams.internal.inspect.iwarp;

import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.HeaderChecks;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.TerminateMessage;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.streams.internal.inspect.story.Journal;
import io.qpsim.streams.internal.inspect.story.Story;
import io.qpsim.streams.internal.inspect.story.TrafficCounter;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Op;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the segments that one end sends, as far as that needs no knowledge of the receiver's memory and queues. */
final class RdmapSide {
    private static final int RESERVED_BITS = 0x3C30;

    /** An untagged queue. Nothing is known of it after a loss, until its next segment. */
    private static final class Queue {
        boolean known = true;
        int nextMsn = 1;
        boolean open;
        long nextOffset;
        long bytes;
    }

    private record OpenWrite(int stag, long nextOffset) {}

    private final End end;
    private final Journal journal;
    private final TrafficCounter counter = new TrafficCounter();
    private final Map<Long, Queue> queues = new HashMap<>(4);
    private final OutstandingRequests asked;
    private final RecentSegments suspects = new RecentSegments();
    private RdmapSide peer = this;
    private boolean lostAny;
    private boolean inMessage;
    private @Nullable OpenWrite write;
    private int terminateFrame;
    private String ending = "";

    RdmapSide(End end, Journal journal) {
        this.end = end;
        this.journal = journal;
        asked = new OutstandingRequests(journal);
    }

    void face(RdmapSide other) {
        peer = other;
    }

    void limitReads(int most) {
        asked.limit(most);
    }

    void accept(FpduFinder.Found fpdu, Findings.Report report) {
        DdpSegment segment = fpdu.segment();
        counter.countPacket();
        if (!fpdu.shows(segment.headerLength())) {
            loseTrack();
            return;
        }
        if (segment.hasHeader()) {
            boolean hasData = segment.isTagged() || segment.opcode().op() == Op.SEND;
            counter.add(Segments.kindOf(segment.opcode()), segment.isLast(), hasData ? segment.payloadLength() : 0);
            suspects.add(report.packet(), segment, fpdu.visible());
        }
        ProtocolFault fault = fpdu.isFaulty() ? null : HeaderChecks.check(segment, true);
        if (fpdu.isFaulty() || fault != null) {
            suspects.convict(report.packet(), segment);
            refuse(fault, segment, report);
            loseTrack();
        } else if (fpdu.verdict() == FpduFinder.Verdict.GUESSED && segment.opcode() != Opcode.TERMINATE) {
            loseTrack();
        } else if (hasTerminated()) {
            report.error(
                    Rules.DDP_17_DROP_AFTER_ERROR,
                    "an FPDU follows the Terminate of frame " + terminateFrame + ", and is dropped");
        } else {
            checkSound(fpdu, report);
        }
    }

    void loseTrack() {
        lostAny = true;
        inMessage = false;
        write = null;
        queues.clear();
        asked.loseTrack();
        peer.asked.loseTrack();
    }

    long fpdus() {
        return counter.packets();
    }

    boolean hasTerminated() {
        return terminateFrame > 0;
    }

    boolean isInMessage() {
        return inMessage;
    }

    String ending() {
        return ending;
    }

    Story.Traffic traffic(long resent) {
        return counter.of(end, resent);
    }

    long weight() {
        return asked.weight() + suspects.weight();
    }

    void lighten() {
        suspects.shrink();
    }

    static void refuse(@Nullable ProtocolFault fault, DdpSegment segment, Findings.Report report) {
        if (fault != null) {
            report.error(fault.rules().get(0), fault.condition().meaning() + " (" + Segments.describe(segment) + ")");
        }
    }

    private void checkSound(FpduFinder.Found fpdu, Findings.Report report) {
        DdpSegment segment = fpdu.segment();
        inMessage = !segment.isLast();
        if ((segment.bytes().u16(0) & RESERVED_BITS) != 0) {
            report.note(Rules.DDP_1_VERSION, "reserved bits of the DDP or RDMAP header are set; receivers ignore them");
        }
        if (!segment.isTagged()) {
            checkUntagged(segment, report);
        } else if (wraps(segment.taggedOffset(), segment.payloadLength())) {
            refuse(ProtocolFault.of(Condition.OFFSET_WRAP, Rules.DDP_16_TAGGED_BOUNDS), segment, report);
        }
        if (!segment.isTagged() && segment.opcode().queue() > 0 && !fpdu.shows(segment.length())) {
            // The RDMAP header is cut off.
            asked.loseTrack();
            peer.asked.loseTrack();
            if (segment.opcode() == Opcode.TERMINATE) {
                terminate(segment.payload().slice(0, fpdu.visible() - segment.headerLength()), report);
            }
            return;
        }
        switch (segment.opcode()) {
            case WRITE -> checkWrite(segment, report);
            case READ_REQUEST -> asked.readRequest(segment, report);
            case ATOMIC_REQUEST -> asked.atomicRequest(segment, report);
            case READ_RESPONSE, ATOMIC_RESPONSE -> peer.asked.response(segment, report);
            case TERMINATE -> terminate(segment.payload(), report);
            case IMMEDIATE, IMMEDIATE_SE -> {
                if (HeaderChecks.checkFixedSize(segment, Long.BYTES) != null) {
                    report.error(
                            Rules.EXT_8_IMMEDIATE_SIZE,
                            "Immediate Data must be one segment of 8 bytes (" + Segments.describe(segment) + ")");
                }
            }
            case SEND, SEND_INVALIDATE, SEND_SE, SEND_SE_INVALIDATE, RESERVED -> {}
        }
    }

    private void checkUntagged(DdpSegment segment, Findings.Report report) {
        Queue queue = queues.get(segment.qn());
        if (queue == null) {
            queue = new Queue();
            queue.known = !lostAny;
            queues.put(segment.qn(), queue);
        }
        if (!queue.known) {
            queue.nextOffset = segment.mo();
            queue.bytes = segment.mo();
        } else if (segment.msn() != queue.nextMsn) {
            String has =
                    "the " + Segments.kindOf(segment.opcode()) + " has MSN " + Integer.toUnsignedString(segment.msn());
            String due = Integer.toUnsignedString(queue.nextMsn);
            if (queue.open) {
                report.error(Rules.DDP_2_LAST_FLAG, has + ", but message " + due + " has not had its last segment");
            } else {
                report.error(
                        Rules.DDP_4_MSN_STEPS,
                        has + " where " + due + " was next on queue " + segment.qn() + "; each queue counts its own");
            }
            queue.nextOffset = 0;
            queue.bytes = 0;
        }
        checkOffset(segment, queue, report);
        queue.known = true;
        queue.open = !segment.isLast();
        queue.nextMsn = segment.msn() + (queue.open ? 0 : 1);
        if (!segment.opcode().invalidates() && segment.stag() != 0) {
            report.note(Rules.RDMAP_2_RESERVED_BITS, "the unused STag to invalidate is not 0; receivers ignore it");
        }
    }

    private static void checkOffset(DdpSegment segment, Queue queue, Findings.Report report) {
        long end = segment.mo() + segment.payloadLength();
        long bytes = queue.bytes + segment.payloadLength();
        // The other messages are one segment, and their offsets are checked with their sizes.
        if (segment.opcode().op() == Op.SEND && segment.isLast() && bytes < end) {
            report.error(
                    Rules.DDP_5_OFFSETS,
                    "the message ends at offset " + end + ", but its segments hold only " + bytes
                            + " bytes, so it has a hole");
        } else if (segment.opcode().op() == Op.SEND && segment.mo() != queue.nextOffset) {
            report.note(
                    Rules.DDP_5_OFFSETS,
                    "the message offset is " + segment.mo() + " where " + queue.nextOffset + " was next");
        }
        queue.nextOffset = segment.isLast() ? 0 : end;
        queue.bytes = segment.isLast() ? 0 : bytes;
    }

    /** Each segment is placed where it says, so a receiver does not notice. */
    private void checkWrite(DdpSegment segment, Findings.Report report) {
        if (write != null
                && segment.payloadLength() > 0
                && (write.stag != segment.stag() || write.nextOffset != segment.taggedOffset())) {
            report.note(
                    write.stag == segment.stag() ? Rules.DDP_5_OFFSETS : Rules.DDP_3_CONSTANT_IN_MESSAGE,
                    "the Write goes on at " + Segments.place(segment.stag(), segment.taggedOffset()) + ", not at "
                            + Segments.place(write.stag, write.nextOffset));
        }
        write = segment.isLast()
                ? null
                : new OpenWrite(segment.stag(), segment.taggedOffset() + segment.payloadLength());
    }

    private void terminate(Bytes payload, Findings.Report report) {
        terminateFrame = report.packet();
        ending = "terminated by " + end + " in frame " + terminateFrame;
        if (payload.length() < TerminateMessage.CONTROL) {
            journal.event(terminateFrame, end + " sends a Terminate, whose cause is not in the capture");
        } else {
            Terminates.explain(end, payload, peer.suspects, report);
        }
    }

    /** Whether a range runs past 2^64. */
    static boolean wraps(long offset, long length) {
        return length > 0 && Long.compareUnsigned(offset + length - 1, offset) < 0;
    }
}
