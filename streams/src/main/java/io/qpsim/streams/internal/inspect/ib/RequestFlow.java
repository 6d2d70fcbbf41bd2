package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.inspect.story.Findings;
import org.jspecify.annotations.Nullable;

/**
 * The PSNs of the requests to one QP. It tells new packets from resent ones, and passes the new to {@link
 * MessageOrder}.
 */
public final class RequestFlow {
    private static final int SMALLEST_MTU = 256;
    private static final int NONE = -1;
    /** No requester goes back this far, so in a capture the QP has been reset or its number used again. */
    private static final int FURTHEST_BACK = 1 << 20;

    private record Reuse(int psn, Findings.Report report) {}

    private record Read(int psn, long address, long length) {
        static Read of(IbPacket packet) {
            return new Read(packet.getInt(IbField.PSN), packet.get(IbField.VA), packet.get(IbField.DMA_LENGTH));
        }

        /** The further PSNs that it may take. That depends on the path MTU, which is not on the wire. */
        long slack() {
            return (length - 1) / SMALLEST_MTU;
        }

        boolean isRestOf(Read whole) {
            long done = address - whole.address;
            return done > 0
                    && length > 0
                    && done + length == whole.length
                    && done / SMALLEST_MTU >= IbPacket.distance(whole.psn, psn)
                    && IbPacket.distance(whole.psn, psn) > 0;
        }
    }

    private final Source source;
    private final MessageOrder messages = new MessageOrder();
    private final SentRequests sent = new SentRequests();
    private final Answers answers = new Answers();
    private @Nullable Reuse firstReuse;
    private long reuses;
    private int announced = NONE;
    private int expected = NONE;
    private int lastResent = NONE;
    /** The latest new request, if it is a Read. */
    private @Nullable Read read;

    public RequestFlow(Source source) {
        this.source = source;
    }

    /** The connection manager has named the first PSN. */
    public void announce(int psn) {
        announced = psn;
    }

    public SentRequests sent() {
        return sent;
    }

    Answers answers() {
        return answers;
    }

    /** Returns whether the packet is new, and neither resent nor late. */
    public boolean accept(IbPacket packet, Findings.Report report) {
        int psn = packet.getInt(IbField.PSN);
        int ahead = expected == NONE ? 0 : IbPacket.distance(expected, psn);
        boolean reliable = packet.opcode().service().isReliable();
        Read asRead = packet.opcode().kind() == IbOpcode.Kind.READ_REQUEST ? Read.of(packet) : null;
        boolean back = ahead < 0 && (source == Source.SCRIPT || ahead > -FURTHEST_BACK);
        if (reliable && (back || (asRead != null && read != null && asRead.isRestOf(read)))) {
            behind(psn, packet, report);
            return false;
        }
        if (ahead < 0 || ahead > (read == null ? 0 : read.slack())) {
            report.note(
                    reliable ? Rules.RSP_1_ONE_NAK_PER_GAP : Rules.UNR_2_UC_LOSES_MESSAGE,
                    "the PSN is " + psn + " where " + expected + " was next, as after a loss");
            messages.loseTrack();
        } else if (source == Source.CAPTURE && (ahead > 0 || (expected == NONE && psn != announced))) {
            messages.loseTrack();
        }
        if (expected == NONE && announced != NONE && psn != announced) {
            report.note(
                    Rules.CM_2_STARTING_PSN, "the first PSN is " + psn + ", but the receiver announced " + announced);
        }
        sent.put(SentRequests.Sent.of(packet, report.packet()));
        expected = (psn + 1) & IbPacket.PSN_MASK;
        lastResent = NONE;
        read = asRead;
        messages.accept(packet, report);
        return true;
    }

    /** A sender that never advances its PSN has made one mistake, so it gets one finding. */
    public void finish() {
        if (firstReuse != null) {
            firstReuse.report.error(
                    Rules.REQ_1_PSN_ORDER,
                    "PSN " + firstReuse.psn
                            + " has carried another request, so a responder takes this one for a duplicate"
                            + " and does not execute it"
                            + (reuses > 1 ? "; the same goes for " + (reuses - 1) + " more" : ""));
        }
    }

    private void behind(int psn, IbPacket packet, Findings.Report report) {
        SentRequests.Sent now = SentRequests.Sent.of(packet, report.packet());
        SentRequests.Sent before = sent.at(psn);
        if (before != null && !before.isLike(now)) {
            // It was meant as a new packet. Checking it as one shows what would still be wrong with its PSN mended.
            firstReuse = reuses++ == 0 ? new Reuse(psn, report) : firstReuse;
            messages.accept(packet, report);
            return;
        }
        sent.put(now);
        // Going back resends a whole window, which in a capture is worth one note.
        if (source == Source.SCRIPT || lastResent == NONE || IbPacket.distance(lastResent, psn) <= 0) {
            Rule rule = switch (packet.opcode().kind()) {
                case SEND, WRITE -> Rules.RSP_4_DUPLICATE_DATA;
                case READ_REQUEST -> Rules.RSP_5_DUPLICATE_READ;
                case COMPARE_SWAP, FETCH_ADD -> Rules.RSP_6_DUPLICATE_ATOMIC;
                case READ_RESPONSE, ACKNOWLEDGE, ATOMIC_ACKNOWLEDGE, RESERVED ->
                    throw new IllegalArgumentException(packet.opcode() + " is no request");
            };
            report.note(
                    rule,
                    source == Source.CAPTURE
                            ? answers.explain(packet, before)
                            : "PSN " + psn + " comes again or late, as in the recovery from a loss");
        }
        lastResent = psn;
    }
}
