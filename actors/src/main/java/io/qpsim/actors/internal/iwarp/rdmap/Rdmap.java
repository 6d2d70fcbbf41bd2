package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.HeaderChecks;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.SendRequest;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One RDMAP stream, in both directions. Call {@link #pump} after each input; after a fault or a Terminate, call
 * nothing.
 */
public final class Rdmap {
    /** Where its results go, besides the queues. */
    public interface Outputs {
        void transmit(FramingStage.Ulpdu ulpdu);

        void fault(ProtocolFault fault);

        void terminateReceived(DdpSegment terminate);
    }

    private final Resources qp;
    private final Outputs outputs;
    private final Outbound outbound;
    private final Requester requester;
    private final int ird;
    private final Inbox inbox;
    private Set<DeviceProfile.Rtr> expectedRtr = Set.of();
    /** Made for the peer's first Read or atomic. */
    private @Nullable Responder responder;

    private boolean maySend;
    private boolean inMessage;

    public Rdmap(Resources qp, Agreement agreement, int mss, Credit credit, Outputs outputs, EventId cause) {
        this.qp = qp;
        this.outputs = outputs;
        outbound = new Outbound(
                outputs::transmit,
                credit,
                agreement.sending().mulpdu(mss),
                qp.profile().tcp().sendWindow());
        requester = new Requester(qp, outbound, agreement.ord(), outputs::fault);
        ird = agreement.ird();
        inbox = new Inbox(qp);
        maySend = agreement.initiator();
        if (maySend) {
            agreement.rtr().forEach(kind -> requester.sendRtr(kind, cause));
        } else {
            expectedRtr = agreement.rtr();
        }
    }

    /** A responder is silent until MPA has validated one FPDU (RFC 5044 7.1.2). */
    public boolean maySend() {
        return maySend;
    }

    public void onValidFpdu() {
        maySend = true;
    }

    /** Whether the last segment from the peer lacked the last flag, or a Send still waits for one. */
    public boolean isInMessage() {
        return inMessage || inbox.hasUndelivered();
    }

    public void onSegment(DdpSegment segment, EventId cause) {
        ProtocolFault fault = HeaderChecks.check(segment, qp.profile().rdmap().extensions());
        if (fault == null && !takeAsRtr(segment)) {
            inMessage = !segment.isLast();
            fault = dispatch(segment, cause);
        }
        if (fault != null) {
            outputs.fault(fault.frame() == null ? fault.in(segment.bytes()) : fault);
        }
    }

    /** Sends what TCP has room for: responses first, but never inside another message. */
    public void pump() {
        boolean progress = true;
        while (progress && outbound.hasRoom() && (maySend || nextIsLocal())) {
            progress =
                    (owesResponse() && !requester.isInMessage()) ? responder().sendNext() : requester.sendNext();
        }
    }

    /** Whether all that can ever be sent has been. After the peer's close, what waits for a response never can. */
    public boolean isDrained(boolean peerClosed) {
        boolean blocked = peerClosed && requester.awaitsResponse() && outbound.hasRoom();
        return !maySend || (!owesResponse() && (!qp.queues().sends.hasUnsent() || blocked));
    }

    private Responder responder() {
        if (responder == null) {
            responder = new Responder(qp, outbound, ird, outputs::fault);
        }
        return responder;
    }

    private boolean owesResponse() {
        return responder != null && responder.hasWork();
    }

    /** A bind or an invalidation sends nothing, and so need not wait for the peer's first FPDU. */
    private boolean nextIsLocal() {
        Wqe<SendRequest> next = qp.queues().sends.next();
        return next != null && next.request().operation().isLocal();
    }

    private @Nullable ProtocolFault dispatch(DdpSegment segment, EventId cause) {
        return switch (segment.opcode()) {
            case WRITE -> inbox.onWrite(segment);
            case READ_REQUEST, ATOMIC_REQUEST -> {
                inbox.forgetWrite();
                yield responder().onRequest(segment, cause);
            }
            case READ_RESPONSE -> requester.onReadResponse(segment);
            case ATOMIC_RESPONSE -> requester.onAtomicResponse(segment);
            case TERMINATE -> {
                outputs.terminateReceived(segment);
                yield null;
            }
            case SEND, SEND_INVALIDATE, SEND_SE, SEND_SE_INVALIDATE, IMMEDIATE, IMMEDIATE_SE -> inbox.onSend(segment);
            case RESERVED -> throw new IllegalStateException("the header checks refuse a reserved opcode");
        };
    }

    /** Only the first FPDU can be one. An empty Read needs no special case. */
    private boolean takeAsRtr(DdpSegment segment) {
        if (expectedRtr.isEmpty()) {
            return false;
        }
        boolean empty = segment.payloadLength() == 0 && segment.isLast();
        boolean send = empty
                && segment.opcode() == Opcode.SEND
                && segment.msn() == 1
                && expectedRtr.contains(DeviceProfile.Rtr.SEND);
        boolean write = empty && segment.opcode() == Opcode.WRITE && expectedRtr.contains(DeviceProfile.Rtr.WRITE);
        expectedRtr = Set.of();
        if (send) {
            inbox.skipMsn();
        }
        return send || write;
    }
}
