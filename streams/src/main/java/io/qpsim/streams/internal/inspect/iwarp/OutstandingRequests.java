package io.qpsim.streams.internal.inspect.iwarp;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.iwarp.AtomicRequest;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.HeaderChecks;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.ReadRequest;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.streams.internal.inspect.story.Journal;
import io.qpsim.streams.internal.inspect.story.Unchecked;
import io.qpsim.streams.internal.model.ProtocolFault;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * The Reads and atomics that one end has sent and has not had answered. Responses come in their order (RFC 5040 5.5).
 */
final class OutstandingRequests {
    private static final int BYTES_PER_REQUEST = 96;
    private static final Rule READ_IS_ANSWERED = Rules.RDMAP_5_ONE_RESPONSE;
    private static final Rule ATOMIC_IS_ANSWERED = Rules.EXT_5_ATOMIC_ORDER;

    /** An atomic has no {@code read}. */
    private record Request(int frame, @Nullable ReadRequest read, int atomicId) {}

    private final Journal journal;
    private final ArrayDeque<Request> requests = new ArrayDeque<>(1);
    private int most = MpaFrame.Enhanced.UNNEGOTIATED;
    /** Requests are often all alike, so after a loss nothing tells which one a response answers. */
    private boolean lost;

    /** The queue never gives back its room. */
    private int mostSoFar;

    private long answered;
    private boolean misanswered;

    OutstandingRequests(Journal journal) {
        this.journal = journal;
    }

    void limit(int ird) {
        most = ird;
    }

    void loseTrack() {
        lost = true;
        requests.clear();
    }

    long weight() {
        return (long) BYTES_PER_REQUEST * mostSoFar;
    }

    void readRequest(DdpSegment segment, Findings.Report report) {
        if (hasSize(segment, ReadRequest.SIZE, report)) {
            ReadRequest read = ReadRequest.decode(segment.payload());
            if (RdmapSide.wraps(read.sourceOffset(), read.size())) {
                RdmapSide.refuse(ProtocolFault.of(Condition.OFFSET_WRAP, Rules.RDMAP_6_READ_CHECKED), segment, report);
            }
            add(new Request(report.packet(), read, 0), report);
        }
    }

    void atomicRequest(DdpSegment segment, Findings.Report report) {
        if (hasSize(segment, AtomicRequest.SIZE, report)) {
            AtomicRequest atomic = AtomicRequest.decode(segment.payload());
            RdmapSide.refuse(HeaderChecks.check(atomic), segment, report);
            add(new Request(report.packet(), null, atomic.id()), report);
        }
    }

    private boolean hasSize(DdpSegment request, int size, Findings.Report report) {
        ProtocolFault fault = HeaderChecks.checkFixedSize(request, size);
        if (fault != null) {
            RdmapSide.refuse(fault, request, report);
            loseTrack();
        }
        return fault == null;
    }

    void response(DdpSegment segment, Findings.Report report) {
        Request oldest = requests.peek();
        ProtocolFault fault =
                segment.isTagged() ? null : HeaderChecks.checkFixedSize(segment, AtomicRequest.RESPONSE_SIZE);
        Rule rule = segment.isTagged() ? READ_IS_ANSWERED : ATOMIC_IS_ANSWERED;
        if (fault != null) {
            RdmapSide.refuse(fault, segment, report);
        } else if (lost) {
            journal.unchecked(Unchecked.Reason.RESPONSES, segment.isLast() ? 1 : 0);
        } else if (oldest == null) {
            report.error(rule, "the response answers no request (" + Segments.describe(segment) + ")");
        } else if (oldest.read != null && segment.isTagged()) {
            checkRead(oldest.frame, oldest.read, segment, report);
        } else if (oldest.read != null
                || segment.isTagged()
                || AtomicRequest.Response.decode(segment.payload()).id() != oldest.atomicId) {
            report.error(rule, "the response is not for the oldest request, that of frame " + oldest.frame);
        }
        answered += segment.payloadLength();
        if (segment.isLast()) {
            requests.poll();
            answered = 0;
            misanswered = false;
        }
    }

    private void add(Request request, Findings.Report report) {
        if (requests.size() == MpaFrame.Enhanced.UNNEGOTIATED) {
            loseTrack();
        }
        if (lost) {
            return;
        }
        // A responder with an IRD of 0 may still take an empty Read as the ready-to-receive message (RFC 6581 9.1).
        boolean mayBeRtr = requests.isEmpty() && request.read != null && request.read.size() == 0;
        if (requests.size() >= most && !mayBeRtr) {
            report.error(
                    request.read == null ? Rules.EXT_2_ATOMIC_QUEUES : Rules.RDMAP_9_IRD_AND_ORD,
                    "with this request " + (requests.size() + 1) + " are outstanding, but the receiver's IRD is "
                            + most);
        }
        requests.add(request);
        mostSoFar = Math.max(mostSoFar, requests.size());
    }

    private void checkRead(int frame, ReadRequest read, DdpSegment response, Findings.Report report) {
        ReadRequest left = read.after(answered);
        if (misanswered || left.isAnsweredBy(response)) {
            return;
        }
        misanswered = true;
        ReadRequest swapped = new ReadRequest(
                Integer.reverseBytes(read.sinkStag()),
                Long.reverseBytes(read.sinkOffset()),
                Integer.toUnsignedLong(Integer.reverseBytes((int) read.size())),
                0,
                0);
        if (answered == 0 && swapped.isAnsweredBy(response)) {
            journal.on(frame)
                    .error(
                            Rules.RDMAP_5_ONE_RESPONSE,
                            "the Read Request's header is little-endian: it asks for " + read.size()
                                    + " bytes, and only read as " + swapped.size()
                                    + " does it fit the Response in frame "
                                    + report.packet());
        }
        report.error(
                Rules.RDMAP_5_ONE_RESPONSE,
                "the Read Request of frame " + frame + " awaits " + left.size() + " bytes for "
                        + Segments.place(left.sinkStag(), left.sinkOffset()) + ", but gets "
                        + (response.isLast() ? "its last " : "") + response.payloadLength() + " for "
                        + Segments.place(response.stag(), response.taggedOffset()));
    }
}
