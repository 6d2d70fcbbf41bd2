package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.iwarp.AtomicRequest;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.HeaderChecks;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.ReadRequest;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Access;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Queue 1: takes the peer's Reads and atomics, and answers them in order. */
final class Responder {
    private record Asked(DdpSegment frame, EventId cause) {}

    private final Resources qp;
    private final Outbound out;
    private final int ird;
    private final Consumer<ProtocolFault> onFault;
    private final ArrayDeque<Asked> unanswered = new ArrayDeque<>(1);
    /** A response keeps its IRD slot until TCP has delivered it, because until then the peer must count it too. */
    private final ArrayDeque<Long> receiptsOfAnswered = new ArrayDeque<>(1);

    private int lastMsn;
    private long sentOfResponse;
    private long original;

    Responder(Resources qp, Outbound out, int ird, Consumer<ProtocolFault> onFault) {
        this.qp = qp;
        this.out = out;
        this.ird = ird;
        this.onFault = onFault;
    }

    boolean hasWork() {
        return !unanswered.isEmpty();
    }

    @Nullable
    ProtocolFault onRequest(DdpSegment segment, EventId cause) {
        boolean read = segment.opcode() == Opcode.READ_REQUEST;
        if (segment.msn() != lastMsn + 1) {
            return Faults.ofMsn(segment.msn() - lastMsn - 1, ird);
        }
        if (slotsInUse() >= ird) {
            return ProtocolFault.of(
                            Condition.TOO_MANY_READS,
                            read ? Rules.RDMAP_9_IRD_AND_ORD : Rules.EXT_2_ATOMIC_QUEUES,
                            Rules.DDP_13_NO_BUFFER_FOR_MSN)
                    .namely("this side's IRD is " + ird + ", and the peer's ORD must be no higher");
        }
        ProtocolFault fault = HeaderChecks.checkFixedSize(segment, read ? ReadRequest.SIZE : AtomicRequest.SIZE);
        if (fault == null) {
            fault = read
                    ? check(ReadRequest.decode(segment.payload()))
                    : check(AtomicRequest.decode(segment.payload()));
        }
        if (fault == null) {
            lastMsn++;
            unanswered.add(new Asked(segment, cause));
        }
        return fault;
    }

    private int slotsInUse() {
        while (!receiptsOfAnswered.isEmpty() && out.isAcknowledged(receiptsOfAnswered.element())) {
            receiptsOfAnswered.remove();
        }
        return unanswered.size() + receiptsOfAnswered.size();
    }

    /**
     * Sends one segment. Memory is touched only now, so the key is checked again; false if it has been revoked
     * meanwhile.
     */
    boolean sendNext() {
        Asked oldest = unanswered.element();
        Optional<ProtocolFault> refusal =
                oldest.frame.opcode() == Opcode.READ_REQUEST ? answerRead(oldest) : answerAtomic(oldest);
        refusal.ifPresent(why ->
                onFault.accept(Faults.ofRequest(why).in(oldest.frame.bytes()).afterAnswering(sentOfResponse)));
        return refusal.isEmpty();
    }

    private Optional<ProtocolFault> answerRead(Asked asked) {
        ReadRequest left = ReadRequest.decode(asked.frame.payload()).after(sentOfResponse);
        int size = out.payloadSize(Opcode.READ_RESPONSE, left.size());
        ByteBuffer segment =
                DdpSegment.tagged(Opcode.READ_RESPONSE, size == left.size(), left.sinkStag(), left.sinkOffset(), size);
        Optional<ProtocolFault> refusal = size == 0
                ? Optional.empty()
                : qp.memory().fetch(qp.accessor(), left.sourceStag(), left.sourceOffset(), segment);
        if (refusal.isEmpty() && size == left.size()) {
            finish(DdpSegment.finish(segment));
        } else if (refusal.isEmpty()) {
            out.send(segment, asked.cause);
            sentOfResponse += size;
        }
        return refusal;
    }

    private Optional<ProtocolFault> answerAtomic(Asked asked) {
        AtomicRequest atomic = AtomicRequest.decode(asked.frame.payload());
        Optional<ProtocolFault> refusal = qp.memory().update(qp.accessor(), atomic.stag(), atomic.offset(), old -> {
            original = old;
            return atomic.applyTo(old);
        });
        if (refusal.isEmpty()) {
            finish(new AtomicRequest.Response(atomic.id(), original).segment(out.nextMsn(Opcode.ATOMIC_RESPONSE)));
        }
        return refusal;
    }

    private void finish(Bytes lastSegment) {
        sentOfResponse = 0;
        receiptsOfAnswered.add(out.sendWithReceipt(lastSegment, unanswered.remove().cause));
    }

    /** An empty Read is not checked (RFC 5040 5.2.1). */
    private @Nullable ProtocolFault check(ReadRequest read) {
        return read.size() == 0
                ? null
                : qp.memory()
                        .check(qp.accessor(), Access.REMOTE_READ, read.sourceStag(), read.sourceOffset(), read.size())
                        .map(Faults::ofRequest)
                        .orElse(null);
    }

    private @Nullable ProtocolFault check(AtomicRequest atomic) {
        ProtocolFault malformed = HeaderChecks.check(atomic);
        if (malformed != null) {
            return malformed;
        }
        return qp.memory()
                .check(qp.accessor(), Access.REMOTE_ATOMIC, atomic.stag(), atomic.offset(), Long.BYTES)
                .map(Faults::ofRequest)
                .orElse(null);
    }
}
