package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the responder has told one QP. From that, it says why the QP goes back to a PSN. */
final class Answers {
    private record Nak(int psn, Syndrome syndrome, int frame) {}

    private final SentRequests responses = new SentRequests();
    private SentRequests.@Nullable Sent highest;
    private @Nullable Nak nak;

    void accept(IbPacket response, int frame) {
        int psn = response.getInt(IbField.PSN);
        Syndrome syndrome = new Syndrome(response.has(IbField.SYNDROME) ? response.getInt(IbField.SYNDROME) : 0);
        if (syndrome.isAck()) {
            SentRequests.Sent seen = new SentRequests.Sent(psn, response.opcode(), 0, frame);
            responses.put(seen);
            highest = highest == null || IbPacket.distance(highest.psn(), psn) >= 0 ? seen : highest;
        } else if (nak == null || nak.psn != psn || !nak.syndrome.isRnrNak()) {
            // rxe follows an RNR NAK with a sequence NAK, although nothing was lost.
            nak = new Nak(psn, syndrome, frame);
        }
    }

    int weight() {
        return responses.weight();
    }

    void shrink() {
        responses.shrink();
    }

    /** Explains the first packet of a run of resent ones. {@code first} is the earlier request with its PSN. */
    String explain(IbPacket resent, SentRequests.@Nullable Sent first) {
        int psn = resent.getInt(IbField.PSN);
        String request =
                "PSN " + psn + " (" + resent.opcode() + (first == null ? ")" : ", frame " + first.packet() + ")");
        Nak asked = nak;
        nak = null;
        if (asked != null && asked.syndrome.isRnrNak() && IbPacket.distance(psn, asked.psn) >= 0) {
            return request + " found no receive, and is sent again after the RNR NAK in frame " + asked.frame;
        }
        if (asked != null && asked.psn == psn) {
            return request + " was lost or overtaken" + (first == null ? " before" : " after")
                    + " the point of capture; the NAK in frame " + asked.frame
                    + " asks for it, and the sender goes back to it";
        }
        boolean read = resent.opcode().kind() == IbOpcode.Kind.READ_REQUEST;
        String remedy = read
                ? "the requester asks again for " + resent.get(IbField.DMA_LENGTH) + " bytes from there"
                : "the request is sent again";
        SentRequests.Sent response = responses.at(psn);
        SentRequests.Sent later = highest != null && IbPacket.distance(psn, highest.psn()) > 0 ? highest : null;
        if (response == null
                && (read || resent.opcode().isAtomic())
                && (later != null || (read && first == null && responses.at(psn - 1) != null))) {
            return "the " + (read ? "Read Response" : "Atomic Acknowledge") + " with PSN " + psn + " was lost; "
                    + (later == null
                            ? "as after a timeout, "
                            : "frame " + firstAfter(psn, later).packet() + " shows the gap, and ")
                    + remedy;
        }
        SentRequests.Sent answer = response == null && later != null ? firstAfter(psn, later) : response;
        if (answer != null) {
            return "the answer to PSN " + psn + " (" + answer.opcode() + ", frame " + answer.packet()
                    + ") was lost or late after the point of capture, unless this packet is a stray copy; " + remedy;
        }
        return first == null
                ? request + " comes late: it was overtaken, or its first copy was lost before the point of capture"
                : "no answer to " + request
                        + " was seen: it or its answer was lost, unless this packet is a stray copy; as after a timeout, "
                        + remedy;
    }

    private SentRequests.Sent firstAfter(int psn, SentRequests.Sent otherwise) {
        return IntStream.rangeClosed(1, 256)
                .mapToObj(ahead -> responses.at(psn + ahead))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(otherwise);
    }
}
