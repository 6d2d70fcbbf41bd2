package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.FaultKind;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.TerminateMessage;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.wire.Bytes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a profile makes of a fault.
 *
 * @param payload of the Terminate to send, in the RFC's layout
 * @param layout the one in which it goes out
 * @param blame the work request that fails with a status of its own
 */
public record Verdict(
        ProtocolFault fault,
        Optional<Bytes> payload,
        TerminateRules.Layout layout,
        Optional<ProtocolFault.Blame> blame,
        Optional<AsyncEventType> event) {
    /** The whole ULPDU. */
    public Optional<Bytes> terminate() {
        return payload.map(bytes -> TerminateMessage.segment(TerminateMessage.inLayout(layout, bytes)));
    }

    public Optional<TerminateCause> sent() {
        return payload.map(TerminateMessage::causeOf);
    }

    /** The peer's Terminate, if that is the fault. */
    public Optional<TerminateCause> received() {
        return fault.condition() instanceof FaultKind.TerminateReceived peers
                ? Optional.of(peers.cause())
                : Optional.empty();
    }

    /** {@code maySend} is false when the profile will not even build a message. */
    public static Verdict of(ProtocolFault fault, TerminateRules rules, boolean maySend) {
        if (fault.condition() instanceof FaultKind.TerminateReceived) {
            return new Verdict(
                    fault, Optional.empty(), rules.layout(), Optional.empty(), Optional.of(rules.receivedEvent()));
        }
        DdpSegment frame = fault.frame() == null ? null : new DdpSegment(fault.frame());
        if (fault.condition() instanceof FaultKind.AdapterEvent event) {
            return judge(event.name(), fault, frame, rules, maySend);
        }
        boolean framing = fault.condition() == Condition.BAD_CRC || fault.condition() == Condition.BAD_MARKER;
        boolean badTerminate = frame != null && frame.opcode() == Opcode.TERMINATE && !framing;
        return judge(
                fault.condition().toString(),
                fault,
                frame,
                rules,
                maySend && (!badTerminate || rules.answerMalformed()));
    }

    private static Verdict judge(
            String name, ProtocolFault fault, @Nullable DdpSegment frame, TerminateRules rules, boolean maySend) {
        TerminateRules.Row row = rules.rows(name).stream()
                .filter(candidate -> holds(candidate.when(), frame))
                .findFirst()
                .orElseThrow();
        Optional<Bytes> payload = row.cause()
                .filter(cause -> maySend)
                .map(cause -> TerminateMessage.payload(cause, rules.headers(), frame, fault.bytesAnswered()));
        Optional<ProtocolFault.Blame> blame = Optional.ofNullable(fault.blame());
        if (row.status().isPresent()) {
            // nes records the status only if it has built a message.
            blame = payload.flatMap(built -> queueOf(fault, frame))
                    .map(queue -> new ProtocolFault.Blame(queue, row.status().orElseThrow()));
        }
        return new Verdict(
                fault,
                payload,
                rules.layout(),
                blame,
                Optional.of(row.event()).filter(event -> fault.condition() != Condition.APPLICATION));
    }

    private static boolean holds(TerminateRules.When when, @Nullable DdpSegment frame) {
        Opcode opcode = frame == null ? Opcode.RESERVED : frame.opcode();
        return switch (when) {
            case ALWAYS -> true;
            case FRAME -> frame != null;
            case TAGGED -> frame != null && frame.isTagged();
            case WRITE -> opcode == Opcode.WRITE;
            case INVALIDATE -> opcode.invalidates();
            case NO_BASIC_OPCODE -> !opcode.isBasic();
        };
    }

    /** Bits 18 and 19 of nes's event word, inferred from the frame: the peer's own RDMA has no work request here. */
    private static Optional<WorkQueue> queueOf(ProtocolFault fault, @Nullable DdpSegment frame) {
        if (fault.blame() != null) {
            return Optional.of(fault.blame().queue());
        }
        return switch (frame == null ? Opcode.RESERVED : frame.opcode()) {
            case WRITE, READ_REQUEST, ATOMIC_REQUEST -> Optional.empty();
            case READ_RESPONSE, ATOMIC_RESPONSE -> Optional.of(WorkQueue.SEND);
            case SEND, SEND_INVALIDATE, SEND_SE, SEND_SE_INVALIDATE, IMMEDIATE, IMMEDIATE_SE, TERMINATE, RESERVED ->
                Optional.of(WorkQueue.RECV);
        };
    }
}
