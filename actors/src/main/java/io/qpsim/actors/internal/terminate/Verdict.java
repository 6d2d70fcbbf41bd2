package io.qpsim.actors.internal.terminate;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.ProtocolFault;
import io.qpsim.streams.internal.codec.iwarp.TerminateMessage;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a profile makes of some {@link Trouble}.
 *
 * @param payload of the Terminate to send, in the RFC's layout
 * @param layout the one in which it goes out
 * @param blame the work request that fails with a status of its own
 */
public record Verdict(
        Trouble trouble,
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

    /** {@code maySend} is false when the profile will not even build a message. */
    static Verdict of(Trouble trouble, TerminateRules rules, boolean maySend) {
        if (trouble instanceof Trouble.Injected injected) {
            return judge(
                    trouble,
                    injected.event(),
                    new ProtocolFault(Condition.LOCAL_ERROR, List.of(), injected.frame(), null, 0, ""),
                    rules,
                    maySend);
        }
        if (trouble instanceof Trouble.Detected detected) {
            ProtocolFault fault = detected.fault();
            boolean framing = fault.condition() == Condition.BAD_CRC || fault.condition() == Condition.BAD_MARKER;
            boolean badTerminate = fault.frame() != null && fault.frame().opcode() == Opcode.TERMINATE && !framing;
            return judge(
                    trouble,
                    fault.condition().toString(),
                    fault,
                    rules,
                    maySend && (!badTerminate || rules.answerMalformed()));
        }
        return new Verdict(
                trouble, Optional.empty(), rules.layout(), Optional.empty(), Optional.of(rules.receivedEvent()));
    }

    private static Verdict judge(
            Trouble trouble, String name, ProtocolFault fault, TerminateRules rules, boolean maySend) {
        TerminateRules.Row row = rules.rows(name).stream()
                .filter(candidate -> holds(candidate.when(), fault.frame()))
                .findFirst()
                .orElseThrow();
        Optional<Bytes> payload = row.cause()
                .filter(cause -> maySend)
                .map(cause -> TerminateMessage.payload(cause, rules.headers(), fault.frame(), fault.bytesAnswered()));
        Optional<ProtocolFault.Blame> blame = Optional.ofNullable(fault.blame());
        if (row.status().isPresent()) {
            // nes records the status only if it has built a message.
            blame = payload.flatMap(built -> queueOf(fault))
                    .map(queue -> new ProtocolFault.Blame(queue, row.status().orElseThrow()));
        }
        return new Verdict(
                trouble,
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
    private static Optional<WorkQueue> queueOf(ProtocolFault fault) {
        if (fault.blame() != null) {
            return Optional.of(fault.blame().queue());
        }
        return switch (fault.frame() == null ? Opcode.RESERVED : fault.frame().opcode()) {
            case WRITE, READ_REQUEST, ATOMIC_REQUEST -> Optional.empty();
            case READ_RESPONSE, ATOMIC_RESPONSE -> Optional.of(WorkQueue.SEND);
            default -> Optional.of(WorkQueue.RECV);
        };
    }
}
