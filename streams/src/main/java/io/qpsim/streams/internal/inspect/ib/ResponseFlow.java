package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.inspect.story.Findings;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The responses to one QP: each must give what a request asked for. */
public final class ResponseFlow {
    /** A Read Response of which no packet has been missed so far. */
    private record Answer(int firstPsn, long bytes, int latestPsn, int latestDigest) {}

    private final Source source;
    private @Nullable Answer open;

    public ResponseFlow(Source source) {
        this.source = source;
    }

    public void accept(IbPacket packet, PendingReads asked, Findings.Report report) {
        int psn = packet.getInt(IbField.PSN);
        switch (packet.opcode().kind()) {
            case ATOMIC_ACKNOWLEDGE -> {
                if (!asked.hasAtomic(psn)) {
                    unasked(report, "no atomic request with PSN " + psn + " comes before this Atomic Acknowledge");
                }
            }
            case ACKNOWLEDGE, SEND, WRITE, READ_REQUEST, COMPARE_SWAP, FETCH_ADD, RESERVED -> {}
            case READ_RESPONSE -> {
                if (packet.opcode().isFirst() && asked.readsAt(psn).isEmpty()) {
                    unasked(report, "no Read Request with PSN " + psn + " comes before this response");
                }
                Answer answer = extended(packet);
                open = packet.opcode().isLast() ? null : answer;
                if (answer != null && packet.opcode().isLast()) {
                    checkLength(answer, asked.readsAt(answer.firstPsn), report);
                }
            }
        }
    }

    private void unasked(Findings.Report report, String problem) {
        if (source == Source.SCRIPT) {
            report.error(Rules.REQ_11_STALE_RESPONSE, problem);
        } else {
            report.note(Rules.REQ_11_STALE_RESPONSE, problem + "; the capture may have missed it");
        }
    }

    /** Null after a loss, which leaves nothing to add up. */
    private @Nullable Answer extended(IbPacket packet) {
        int psn = packet.getInt(IbField.PSN);
        // A script may leave its PSNs standing. There, only the same packet again is a copy.
        int digest = source == Source.SCRIPT ? packet.hashCode() : 0;
        if (packet.opcode().isFirst()) {
            return new Answer(psn, packet.payloadLength(), psn, digest);
        }
        if (open == null) {
            return null;
        }
        int step = IbPacket.distance(open.latestPsn, psn);
        boolean follows = step == 1 || (step == 0 && digest != open.latestDigest);
        return follows ? new Answer(open.firstPsn, open.bytes + packet.payloadLength(), psn, digest) : null;
    }

    private static void checkLength(Answer answer, Map<Long, Integer> reads, Findings.Report report) {
        if (!reads.isEmpty() && !reads.containsKey(answer.bytes)) {
            Map.Entry<Long, Integer> read = reads.entrySet().iterator().next();
            report.error(
                    Rules.REQ_11_STALE_RESPONSE,
                    "the Read Response holds " + answer.bytes + " bytes in all, but packet " + read.getValue()
                            + " asks for " + read.getKey());
        }
    }
}
