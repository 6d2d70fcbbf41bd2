package io.qpsim.actors.internal.ib.rc;

import static java.util.Objects.requireNonNullElse;

import io.qpsim.actors.internal.ib.transport.IbFaults;
import io.qpsim.actors.internal.ib.transport.Placer;
import io.qpsim.actors.internal.ib.transport.QpContext;
import io.qpsim.actors.internal.ib.transport.Receiver;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Service;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.wire.WireEvent;
import java.util.ArrayDeque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The responder of RC and XRC. PSNs here are offsets from the first, so they never wrap. */
public final class RcResponder implements Receiver {
    /** A Read or an atomic, remembered so that a duplicate can be answered. */
    private static final class Resource {
        final IbPacket request;
        final Accessor accessor;
        final long first;
        final long end;
        final int msn;
        long original;
        /** The response under way covers {@code from} up to {@code to}, and {@code next} is its next packet. */
        long from;

        long next;
        long to;
        long startAddress;
        long length;
        /** The PSNs before this have been answered at least once. */
        long answered;
        /** It holds its slot until its first full answer has left the port. */
        Credit.@Nullable Ticket ticket;

        EventId cause = EventId.NONE;

        Resource(IbPacket request, Accessor accessor, long first, long end, int msn) {
            this.request = request;
            this.accessor = accessor;
            this.first = first;
            this.end = end;
            this.msn = msn;
        }

        boolean holdsSlot() {
            return ticket == null ? next < to : !ticket.hasLeft();
        }
    }

    /** {@code syndrome} is null for an ACK, whose credits are counted when it is sent. */
    private record Acknowledgement(long psn, @Nullable Syndrome syndrome, EventId cause) {}

    private final QpContext qp;
    private final Placer placer;
    private final int firstPsn;
    private final ArrayDeque<Resource> resources = new ArrayDeque<>(1);
    /** Only the latest waits: it covers those before it. */
    private @Nullable Acknowledgement pending;

    private long expected;
    private int msn;
    /** After a NAK, nothing is said about later PSNs until the expected one comes. */
    private boolean silent;

    private boolean failed;
    private long failedAt;
    private EventId cause = EventId.NONE;

    public RcResponder(QpContext qp) {
        this.qp = qp;
        placer = new Placer(qp);
        firstPsn = qp.get(QpAttribute.RQ_PSN);
    }

    @Override
    public void onRequest(IbPort.Incoming incoming) {
        IbPacket packet = incoming.packet();
        int ahead = IbPacket.distance(firstPsn + expected, packet.get(IbField.PSN));
        if (failed) {
            qp.drop(WireEvent.DropReason.AFTER_ERROR);
            return;
        }
        cause = incoming.cause();
        if (ahead == 0) {
            silent = false;
            onExpected(packet);
        } else if (ahead < 0) {
            onDuplicate(packet, expected + ahead);
        } else {
            qp.drop(WireEvent.DropReason.OUT_OF_SEQUENCE, Rules.RSP_1_ONE_NAK_PER_GAP);
            if (!silent) {
                nak(Syndrome.SEQUENCE_ERROR);
            }
        }
    }

    /** The NAK of the fault that this has raised. */
    public void sendLast(Syndrome nak) {
        pending = new Acknowledgement(failedAt, nak, EventId.NONE);
    }

    /** Sends responses in PSN order. True if some are left. */
    public boolean pump() {
        for (Resource resource : resources) {
            while (resource.next < resource.to) {
                if (!qp.egress.hasRoom()) {
                    return true;
                }
                respond(resource);
            }
        }
        if (pending != null && qp.egress.hasRoom()) {
            qp.egress.send(
                    response(IbOpcode.of(qp.service, IbOpcode.Kind.ACKNOWLEDGE), 0, pending.psn, msn)
                            .set(
                                    IbField.SYNDROME,
                                    requireNonNullElse(pending.syndrome, credits())
                                            .bits()),
                    qp.peer(),
                    firstPsn,
                    false,
                    pending.cause);
            pending = null;
        }
        return pending != null;
    }

    private void onExpected(IbPacket packet) {
        IbOpcode opcode = packet.opcode();
        ProtocolFault fault = placer.follows(opcode)
                ? qp.aimAt(packet, placer.isInMessage())
                : ProtocolFault.of(IbCondition.BAD_OPCODE);
        if (fault == null) {
            fault = opcode.carriesPayload() ? placer.place(packet) : admit(packet);
        }
        if (fault != null && fault.condition() == IbCondition.NO_RECEIVE) {
            qp.drop(WireEvent.DropReason.NO_RECEIVE, Rules.RSP_7_RNR_NAK);
            nak(Syndrome.rnrNak(qp.get(QpAttribute.MIN_RNR_TIMER)));
        } else if (fault != null) {
            fail(fault, expected);
        } else if (opcode.carriesPayload()) {
            msn += opcode.isLast() ? 1 : 0;
            boolean owed = packet.isSet(IbField.ACK_REQ) || pending != null;
            pending = owed ? new Acknowledgement(expected, null, cause) : null;
            expected++;
        }
    }

    /** A Read or an atomic. Its response acknowledges all that is before it. */
    private @Nullable ProtocolFault admit(IbPacket packet) {
        boolean atomic = packet.opcode().isAtomic();
        int slots = qp.get(QpAttribute.MAX_DEST_RD_ATOMIC);
        if (!qp.accessor().rights().contains(atomic ? Access.REMOTE_ATOMIC : Access.REMOTE_READ)) {
            return ProtocolFault.of(IbCondition.BAD_OPCODE);
        }
        if (slots == 0 || wouldEvictOneInUse(slots)) {
            return ProtocolFault.of(IbCondition.TOO_MANY_READS)
                    .namely("it is " + slots + ", and the peer's max_rd_atomic must be no higher");
        }
        if (atomic && packet.get(IbField.ATOMIC_VA) % Long.BYTES != 0) {
            return ProtocolFault.of(IbCondition.MISALIGNED_ATOMIC);
        }
        ProtocolFault refused = checkKey(packet, qp.accessor());
        if (refused != null) {
            return refused;
        }
        if (packet.payloadLength() > 0 || (!atomic && packet.get(IbField.DMA_LENGTH) > 1L << 31)) {
            return IbFaults.ofLength(qp);
        }
        Resource resource = new Resource(
                packet,
                qp.accessor(),
                expected,
                expected + (atomic ? 1 : qp.packetsOf(packet.get(IbField.DMA_LENGTH))),
                msn + 1);
        refused = atomic ? execute(resource) : null;
        if (refused != null) {
            return refused;
        }
        while (resources.size() >= slots) {
            resources.remove();
        }
        resources.add(resource);
        start(resource, packet, expected);
        expected = resource.end;
        msn++;
        pending = null;
        return null;
    }

    /** More than one must make room if the slots have been lowered in SQD. */
    private boolean wouldEvictOneInUse(int slots) {
        int surplus = resources.size() - slots + 1;
        return surplus > 0 && resources.stream().limit(surplus).anyMatch(Resource::holdsSlot);
    }

    /** A duplicate moves neither the expected PSN nor the MSN, and never draws a NAK. */
    private void onDuplicate(IbPacket packet, long psn) {
        IbOpcode opcode = packet.opcode();
        Optional<Resource> again = resources.stream()
                .filter(resource -> repeats(packet, psn, resource))
                .findFirst();
        if (again.isPresent()) {
            start(again.get(), packet, psn);
            return;
        }
        qp.drop(
                WireEvent.DropReason.DUPLICATE,
                opcode.carriesPayload()
                        ? Rules.RSP_4_DUPLICATE_DATA
                        : opcode.isAtomic() ? Rules.RSP_6_DUPLICATE_ATOMIC : Rules.RSP_5_DUPLICATE_READ);
        if (opcode.carriesPayload() && pending == null) {
            pending = new Acknowledgement(expected - 1, null, cause);
        }
    }

    private boolean repeats(IbPacket packet, long psn, Resource resource) {
        IbPacket original = resource.request;
        if (psn < resource.first
                || psn >= resource.end
                || packet.opcode().number() != original.opcode().number()) {
            return false;
        }
        if (packet.opcode().isAtomic()) {
            return true;
        }
        long offset = packet.get(IbField.VA) - original.get(IbField.VA);
        long length = packet.get(IbField.DMA_LENGTH);
        return packet.get(IbField.R_KEY) == original.get(IbField.R_KEY)
                && offset >= 0
                && offset <= original.get(IbField.DMA_LENGTH) - length
                && psn + qp.packetsOf(length) <= resource.end
                && checkKey(packet, resource.accessor) == null;
    }

    /** A duplicate takes the place of what is left of an earlier answer, unless that has yet to get so far. */
    private void start(Resource resource, IbPacket request, long psn) {
        if (resource.next < resource.to && resource.next < psn) {
            return;
        }
        boolean atomic = request.opcode().isAtomic();
        resource.from = psn;
        resource.next = psn;
        resource.to = psn + (atomic ? 1 : qp.packetsOf(request.get(IbField.DMA_LENGTH)));
        resource.startAddress = atomic ? 0 : request.get(IbField.VA);
        resource.length = atomic ? 0 : request.get(IbField.DMA_LENGTH);
        resource.cause = cause;
    }

    /** Memory is read only now, so a duplicate sees what it holds by then. */
    private void respond(Resource resource) {
        long psn = resource.next++;
        long offset = (psn - resource.from) * qp.pathMtu();
        int size = (int) Math.min(qp.pathMtu(), resource.length - offset);
        IbOpcode.Kind kind =
                resource.request.opcode().isAtomic() ? IbOpcode.Kind.ATOMIC_ACKNOWLEDGE : IbOpcode.Kind.READ_RESPONSE;
        IbPacket.Builder packet = response(
                        IbOpcode.of(qp.service, kind, psn == resource.from, resource.next == resource.to, null),
                        size,
                        psn,
                        resource.msn)
                .set(IbField.SYNDROME, credits().bits())
                .set(IbField.ORIGINAL, resource.original);
        boolean again = psn < resource.answered;
        ProtocolFault revoked = size == 0
                ? null
                : IbFaults.ofRKey(qp.memory.fetch(
                        resource.accessor,
                        resource.request.getInt(IbField.R_KEY),
                        resource.startAddress + offset,
                        packet.payload(size)));
        if (revoked != null) {
            resources.stream()
                    .filter(later -> later == resource || (!again && later.first > psn))
                    .forEach(later -> later.to = later.next);
            if (!again) {
                fail(revoked, psn);
            }
            return;
        }
        Credit.Ticket ticket = qp.egress.send(packet, qp.peer(), firstPsn, again, resource.cause);
        resource.answered = Math.max(resource.answered, resource.next);
        if (resource.next == resource.to && resource.ticket == null) {
            resource.ticket = ticket;
        }
    }

    /** An empty Read is not checked. */
    private @Nullable ProtocolFault checkKey(IbPacket request, Accessor accessor) {
        if (request.opcode().isAtomic()) {
            return IbFaults.ofRKey(qp.memory.check(
                    accessor,
                    Access.REMOTE_ATOMIC,
                    request.getInt(IbField.ATOMIC_R_KEY),
                    request.get(IbField.ATOMIC_VA),
                    Long.BYTES));
        }
        long length = request.get(IbField.DMA_LENGTH);
        return length == 0
                ? null
                : IbFaults.ofRKey(qp.memory.check(
                        accessor, Access.REMOTE_READ, request.getInt(IbField.R_KEY), request.get(IbField.VA), length));
    }

    private @Nullable ProtocolFault execute(Resource atomic) {
        IbPacket request = atomic.request;
        long operand = request.get(IbField.SWAP_OR_ADD);
        return IbFaults.ofRKey(qp.memory.update(
                atomic.accessor, request.getInt(IbField.ATOMIC_R_KEY), request.get(IbField.ATOMIC_VA), old -> {
                    atomic.original = old;
                    return switch (request.opcode().kind()) {
                        case FETCH_ADD -> old + operand;
                        case COMPARE_SWAP -> old == request.get(IbField.COMPARE) ? operand : old;
                        case SEND, WRITE, READ_REQUEST, READ_RESPONSE, ACKNOWLEDGE, ATOMIC_ACKNOWLEDGE, RESERVED ->
                            throw new IllegalStateException(request.opcode() + " is no atomic");
                    };
                }));
    }

    private IbPacket.Builder response(IbOpcode opcode, int size, long psn, int ofMsn) {
        return IbPacket.builder(opcode, size).set(IbField.PSN, firstPsn + psn).set(IbField.MSN, ofMsn);
    }

    private Syndrome credits() {
        return (qp.queues.receives.isShared() || qp.service == Service.XRC)
                ? Syndrome.ACK_WITHOUT_CREDITS
                : Syndrome.ack(qp.queues.receives.available());
    }

    private void nak(Syndrome syndrome) {
        silent = true;
        pending = new Acknowledgement(expected, syndrome, cause);
    }

    private void fail(ProtocolFault fault, long psn) {
        pending = failed ? pending : null;
        if (!failed) {
            qp.out.fault(fault);
        }
        failedAt = failed ? failedAt : psn;
        failed = true;
    }
}
