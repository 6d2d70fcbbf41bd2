package io.qpsim.streams.internal.inspect.iwarp;

import io.qpsim.codes.Rule;
import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.TerminateMessage;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.wire.Bytes;

/** Terminates in plain words (RFC 5040 4.8, RFC 6580, RFC 6581 8). */
final class Terminates {
    private static final int COPY = TerminateMessage.CONTROL + 2;
    private static final int MPA_LAYER = 2;
    /** nes, cxgb3, cxgb4 and irdma put DDP's error type for the lower layer under MPA's own layer. */
    private static final int LOWER_LAYER = 3;

    private record Meaning(String words, Rule rule) {
        Meaning(Condition condition, Rule rule) {
            this(condition.meaning(), rule);
        }
    }

    private Terminates() {}

    /** A Terminate is the right answer to a fault, so it is a note. {@code suspects} are the segments of the peer. */
    static void explain(End sender, Bytes payload, RecentSegments suspects, Findings.Report report) {
        // siw's bare 0/2/05 and 0/2/06 read as 2/0/05 and 2/0/06, which only a failed start-up can cause.
        boolean ambiguous =
                payload.length() == TerminateMessage.CONTROL && (payload.u16(0) == 0x2005 || payload.u16(0) == 0x2006);
        TerminateRules.Layout layout = ambiguous && suspects.hasStrangeSegment()
                ? TerminateRules.Layout.SIW
                : TerminateMessage.layoutOf(payload);
        Bytes meant = TerminateMessage.inLayout(layout, payload);
        TerminateCause cause = new TerminateCause(meant.u8(0) >> 4, meant.u8(0) & 0x0F, meant.u8(1));
        boolean lowerLayer = cause.layer() == MPA_LAYER && cause.etype() == LOWER_LAYER;
        Meaning meaning = meaningOf(lowerLayer ? new TerminateCause(MPA_LAYER, 0, cause.code()) : cause);
        DdpSegment copy = new DdpSegment(payload.from(Math.min(COPY, payload.length())));
        boolean copied = TerminateMessage.hdrctOf(payload).d() && copy.hasHeader();
        report.note(
                meaning.rule,
                "Terminate " + cause + " from " + sender + ": " + meaning.words + "; "
                        + suspects.blame(copied ? copy : null));
        if (layout == TerminateRules.Layout.SIW) {
            report.note(
                    Rules.RDMAP_1_BUFFER_MODEL,
                    "the Terminate is in the dialect of Linux's siw, which swaps the layer with the error type and"
                            + " reverses the header bits (RFC 5040 4.8); it is shown as it was meant");
        } else if (lowerLayer) {
            report.note(
                    Rules.RDMAP_1_BUFFER_MODEL,
                    "the Terminate has error type 3 for an error of MPA, the dialect of Chelsio's and Intel's drivers;"
                            + " RFC 6580 has 0");
        }
    }

    private static Meaning meaningOf(TerminateCause cause) {
        return switch (cause.toString()) {
            case "0/1/00" -> new Meaning("RDMAP found the STag invalid", Rules.RDMAP_6_READ_CHECKED);
            case "0/1/01" -> new Meaning(Condition.OUT_OF_BOUNDS, Rules.RDMAP_6_READ_CHECKED);
            case "0/1/02" -> new Meaning(Condition.NO_RIGHT, Rules.RDMAP_6_READ_CHECKED);
            case "0/1/03" -> new Meaning("RDMAP found that the STag is not this stream's", Rules.RDMAP_13_STAG_SCOPE);
            case "0/1/04" -> new Meaning(Condition.OFFSET_WRAP, Rules.RDMAP_6_READ_CHECKED);
            case "0/1/09", "0/2/09" -> new Meaning("the STag cannot be invalidated", Rules.RDMAP_11_INVALIDATE);
            case "0/1/FF" -> new Meaning("an access was refused, with no reason given", Rules.RDMAP_6_READ_CHECKED);
            case "0/2/05" -> new Meaning(Condition.BAD_RDMAP_VERSION, Rules.RDMAP_3_OPCODE_AND_VERSION);
            case "0/2/06" -> new Meaning(Condition.UNEXPECTED_OPCODE, Rules.RDMAP_3_OPCODE_AND_VERSION);
            case "0/2/07" ->
                new Meaning("an operation failed in a way that ends this stream", Rules.RDMAP_3_OPCODE_AND_VERSION);
            case "0/2/08" ->
                new Meaning("an operation failed in a way that ends all streams", Rules.RDMAP_3_OPCODE_AND_VERSION);
            case "0/2/FF" -> new Meaning("an operation failed, with no reason given", Rules.RDMAP_3_OPCODE_AND_VERSION);
            case "1/1/00" -> new Meaning("DDP found the STag invalid, or not writable", Rules.DDP_15_STAG_VALID);
            case "1/1/01" -> new Meaning(Condition.OUT_OF_BOUNDS, Rules.DDP_16_TAGGED_BOUNDS);
            case "1/1/02" -> new Meaning("DDP found that the STag is not this stream's", Rules.DDP_15_STAG_VALID);
            case "1/1/03" -> new Meaning(Condition.OFFSET_WRAP, Rules.DDP_16_TAGGED_BOUNDS);
            case "1/1/04", "1/2/06" -> new Meaning(Condition.BAD_DDP_VERSION, Rules.DDP_1_VERSION);
            case "1/2/01" -> new Meaning(Condition.BAD_QN, Rules.DDP_12_UNKNOWN_QN);
            case "1/2/02" -> new Meaning("there is no buffer for the message", Rules.DDP_13_NO_BUFFER_FOR_MSN);
            case "1/2/03" -> new Meaning(Condition.MSN_OUT_OF_RANGE, Rules.DDP_13_NO_BUFFER_FOR_MSN);
            case "1/2/04" -> new Meaning(Condition.BAD_MO, Rules.DDP_14_MO_BOUNDS);
            case "1/2/05" -> new Meaning(Condition.MESSAGE_TOO_LONG, Rules.DDP_14_MO_BOUNDS);
            case "2/0/01" -> new Meaning("the TCP connection was closed, reset or lost", Rules.MPA_23_ERRORS_DETECTED);
            case "2/0/02" -> new Meaning(Condition.BAD_CRC, Rules.MPA_23_ERRORS_DETECTED);
            case "2/0/03" -> new Meaning(Condition.BAD_MARKER, Rules.MPA_23_ERRORS_DETECTED);
            case "2/0/04" -> new Meaning("the MPA Request or Reply is invalid", Rules.MPA_23_ERRORS_DETECTED);
            case "2/0/05" -> new Meaning("the sender could not finish its set-up", Rules.MPA2_13_SETUP_ERROR);
            case "2/0/06" -> new Meaning(Condition.INSUFFICIENT_IRD, Rules.MPA2_7_INITIATOR_IRD);
            case "2/0/07" -> new Meaning(Condition.NO_MATCHING_RTR, Rules.MPA2_13_SETUP_ERROR);
            default ->
                new Meaning(
                        cause.layer() < MPA_LAYER && cause.etype() == 0
                                ? "the sender had a fatal error of its own"
                                : "no RFC registers this cause",
                        Rules.DDP_19_ERRORS_GO_UP);
        };
    }
}
