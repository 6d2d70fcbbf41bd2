package io.qpsim.actors.internal.iwarp.rdmap;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.SendQueue;
import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.iwarp.AtomicRequest;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.HeaderChecks;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.ReadRequest;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.Sge;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends the send queue's requests, and takes the responses to its Reads and atomics. */
final class Requester {
    private static final long MAX_MESSAGE = 0xFFFF_FFFFL;
    /** Some adapters refuse STag 0 even where nothing is placed, so an empty Read names another. */
    private static final int UNUSED_STAG = 1;

    /** A request that awaits its response. An RTR has no work request; an atomic has no {@code read}. */
    private record Awaited(
            SendQueue.@Nullable Started work, @Nullable ReadRequest read, int atomicId) {}

    private final Resources qp;
    private final SendQueue queue;
    private final Outbound out;
    private final int ord;
    private final Consumer<ProtocolFault> onFault;
    private final ArrayDeque<Awaited> awaited = new ArrayDeque<>(1);
    private long sentOfMessage;
    private int msnOfMessage;
    private long placedOfResponse;
    private int lastResponseMsn;

    Requester(Resources qp, Outbound out, int ord, Consumer<ProtocolFault> onFault) {
        this.qp = qp;
        this.queue = qp.queues().sends;
        this.out = out;
        this.ord = ord;
        this.onFault = onFault;
    }

    boolean isInMessage() {
        return sentOfMessage > 0;
    }

    boolean awaitsResponse() {
        return !awaited.isEmpty();
    }

    /** An ordinary empty message, with no work request behind it (RFC 6581 9.2). */
    void sendRtr(DeviceProfile.Rtr kind, EventId cause) {
        switch (kind) {
            case SEND -> out.send(DdpSegment.untagged(Opcode.SEND, true, 0, out.nextMsn(Opcode.SEND), 0, 0), cause);
            case WRITE -> out.send(DdpSegment.tagged(Opcode.WRITE, true, UNUSED_STAG, 0, 0), cause);
            case READ -> sendRead(null, new ReadRequest(UNUSED_STAG, 0, 0, UNUSED_STAG, 0), cause);
        }
    }

    /** Sends one segment. False if there is none, or it must wait, or it failed. */
    boolean sendNext() {
        Wqe<SendRequest> wqe = queue.next();
        if (wqe == null || (wqe.request().has(SendRequest.Flag.FENCE) && awaitsResponse())) {
            return false;
        }
        SendRequest request = wqe.request();

        if (request.length() > MAX_MESSAGE) {
            return fail(Faults.local(WorkQueue.SEND, WcStatus.LOC_LEN_ERR, "a message must be under 4 GiB"));
        }
        return switch (WorkOpcode.of(request).buffer) {
            case NONE -> finishLocal(wqe);
            case READ -> sendData(wqe);
            case FILLED -> sendRequest(wqe);
        };
    }

    @Nullable
    ProtocolFault onReadResponse(DdpSegment segment) {
        Awaited oldest = awaited.peek();
        ReadRequest read = oldest == null ? null : oldest.read;
        int length = segment.payloadLength();
        Optional<ProtocolFault> refusal = length == 0
                ? Optional.empty()
                : qp.memory()
                        .check(sinkAccessor(), Access.REMOTE_WRITE, segment.stag(), segment.taggedOffset(), length);
        if (read == null) {
            return refusal.map(Faults::ofPlacement)
                    .orElse(ProtocolFault.of(Condition.UNEXPECTED_OPCODE, Rules.RDMAP_3_OPCODE_AND_VERSION));
        }
        if (refusal.isEmpty() && !read.after(placedOfResponse).isAnsweredBy(segment)) {
            return badResponse();
        }
        if (refusal.isEmpty() && length > 0) {
            refusal = qp.memory().place(sinkAccessor(), segment.stag(), segment.taggedOffset(), segment.payload());
        }
        if (refusal.isPresent()) {
            return Faults.ofPlacement(refusal.get()).failing(WorkQueue.SEND, WcStatus.LOC_PROT_ERR);
        }
        placedOfResponse += length;
        if (segment.isLast()) {
            finishOldest();
        }
        return null;
    }

    @Nullable
    ProtocolFault onAtomicResponse(DdpSegment segment) {
        Awaited oldest = awaited.peek();
        if (segment.msn() != lastResponseMsn + 1) {
            return Faults.ofMsn(segment.msn() - lastResponseMsn - 1, awaited.size());
        }
        if (oldest == null) {
            return ProtocolFault.of(Condition.NO_BUFFER, Rules.DDP_13_NO_BUFFER_FOR_MSN, Rules.EXT_5_ATOMIC_ORDER);
        }
        ProtocolFault malformed = HeaderChecks.checkFixedSize(segment, AtomicRequest.RESPONSE_SIZE);
        if (malformed != null) {
            return malformed;
        }
        AtomicRequest.Response response = AtomicRequest.Response.decode(segment.payload());
        if (oldest.read != null || response.id() != oldest.atomicId) {
            return badResponse();
        }
        Bytes original = HostMemory.wordOf(response.original());
        SendRequest request = requireNonNull(oldest.work).wqe.request();
        if (!qp.memory().scatter(qp.accessor().domain(), request.sges(), 0, original)) {
            return badBuffer(request, true);
        }
        lastResponseMsn++;
        finishOldest();
        return null;
    }

    private boolean finishLocal(Wqe<SendRequest> wqe) {
        String refusal = wqe.finishLocal();
        if (refusal != null) {
            return fail(Faults.local(WorkQueue.SEND, WcStatus.MW_BIND_ERR, refusal));
        }
        queue.finish(queue.advance());
        return true;
    }

    private boolean sendData(Wqe<SendRequest> wqe) {
        SendRequest request = wqe.request();
        Operation operation = request.operation();
        if (!isInMessage()
                && wqe.inline() == null
                && !qp.memory().isUsable(qp.accessor().domain(), request.sges(), false)) {
            return fail(badBuffer(request, false));
        }
        if (operation instanceof Operation.SendWithImm send) {
            sendImmediate(wqe, send.imm());
        } else {
            ByteBuffer segment = header(request);
            int size = segment.remaining();
            if (wqe.inline() != null) {
                segment.put(wqe.inline().slice((int) sentOfMessage, size).toArray());
            } else if (!qp.memory().gather(qp.accessor().domain(), request.sges(), sentOfMessage, segment)) {
                return fail(badBuffer(request, false));
            }
            out.send(segment, wqe.posted());
            sentOfMessage += size;
            if (sentOfMessage < request.length()) {
                return true;
            }
            if (operation instanceof Operation.WriteWithImm write) {
                sendImmediate(wqe, write.imm());
            }
        }
        // RDMAP has no acknowledgement: TCP has the bytes, and that is all that success says.
        sentOfMessage = 0;
        queue.finish(queue.advance());
        return true;
    }

    private ByteBuffer header(SendRequest request) {
        Operation operation = request.operation();
        RemoteAddress remote = operation.target().orElse(null);
        long left = request.length() - sentOfMessage;
        if (remote != null) {
            int size = out.payloadSize(Opcode.WRITE, left);
            return DdpSegment.tagged(
                    Opcode.WRITE, size == left, remote.rkey().bits(), remote.address() + sentOfMessage, size);
        }
        MemoryKey invalidate = operation instanceof Operation.SendWithInvalidate send ? send.rkey() : null;
        Opcode opcode = Opcode.send(request.has(SendRequest.Flag.SOLICITED), invalidate != null);
        msnOfMessage = isInMessage() ? msnOfMessage : out.nextMsn(opcode);
        int size = out.payloadSize(opcode, left);
        return DdpSegment.untagged(
                opcode,
                size == left,
                invalidate == null ? 0 : invalidate.bits(),
                msnOfMessage,
                (int) sentOfMessage,
                size);
    }

    private void sendImmediate(Wqe<SendRequest> wqe, long imm) {
        Opcode opcode = wqe.request().has(SendRequest.Flag.SOLICITED) ? Opcode.IMMEDIATE_SE : Opcode.IMMEDIATE;
        out.send(
                DdpSegment.untagged(opcode, true, 0, out.nextMsn(opcode), 0, Long.BYTES)
                        .putLong(imm),
                wqe.posted());
    }

    /** The sink's key is not checked here: it goes to the peer, and is checked when the response comes back with it. */
    private boolean sendRequest(Wqe<SendRequest> wqe) {
        SendRequest request = wqe.request();
        if (ord == 0) {
            return fail(ProtocolFault.of(Condition.READ_WHILE_ORD_ZERO, Rules.RDMAP_9_IRD_AND_ORD)
                    .failing(WorkQueue.SEND, WcStatus.LOC_QP_OP_ERR));
        }
        if (awaited.size() >= ord) {
            return false;
        }
        if (request.operation() instanceof Operation.Read read) {
            Sge sink = request.sges().isEmpty()
                    ? new Sge(0, 0, new MemoryKey(UNUSED_STAG))
                    : request.sges().get(0);
            sendRead(
                    queue.advance(),
                    new ReadRequest(
                            sink.lkey().bits(),
                            sink.address(),
                            sink.length(),
                            read.remote().rkey().bits(),
                            read.remote().address()),
                    wqe.posted());
            return true;
        }
        if (request.length() != Long.BYTES) {
            return fail(Faults.local(WorkQueue.SEND, WcStatus.LOC_LEN_ERR, "an atomic's buffer must have 8 bytes"));
        }
        int msn = out.nextMsn(Opcode.ATOMIC_REQUEST);
        awaited.add(new Awaited(queue.advance(), null, msn));
        out.send(atomicOf(request.operation(), msn).segment(msn), wqe.posted());
        return true;
    }

    private void sendRead(SendQueue.@Nullable Started work, ReadRequest read, EventId cause) {
        awaited.add(new Awaited(work, read, 0));
        out.send(read.segment(out.nextMsn(Opcode.READ_REQUEST)), cause);
    }

    private static AtomicRequest atomicOf(Operation operation, int id) {
        RemoteAddress target = operation.target().orElseThrow();
        int stag = target.rkey().bits();
        return switch (WorkOpcode.of(operation)) {
            case FETCH_ADD -> {
                Operation.FetchAdd add = (Operation.FetchAdd) operation;
                yield new AtomicRequest(
                        AtomicRequest.Kind.FETCH_ADD, id, stag, target.address(), add.add(), add.mask(), 0, -1);
            }
            case CMP_SWAP -> {
                Operation.CmpSwap swap = (Operation.CmpSwap) operation;
                yield new AtomicRequest(
                        AtomicRequest.Kind.CMP_SWAP,
                        id,
                        stag,
                        target.address(),
                        swap.swap(),
                        swap.swapMask(),
                        swap.compare(),
                        swap.compareMask());
            }
            case SEND, SEND_WITH_IMM, SEND_WITH_INV, RDMA_WRITE, RDMA_WRITE_WITH_IMM, RDMA_READ, BIND_MW, LOCAL_INV ->
                throw new IllegalArgumentException(operation + " is no atomic");
        };
    }

    /** A request that cannot be sent waits until it is the oldest, so that those before it end as they would have. */
    private boolean fail(ProtocolFault fault) {
        if (queue.isNextOldest()) {
            onFault.accept(fault);
        }
        return false;
    }

    private void finishOldest() {
        placedOfResponse = 0;
        SendQueue.Started work = awaited.remove().work;
        if (work != null) {
            queue.finish(work);
        }
    }

    /** A response was asked for, so the QP's own flags do not forbid it; the region's still do. */
    private Accessor sinkAccessor() {
        return new Accessor(qp.accessor().domain(), qp.accessor().qp(), Set.of(Access.REMOTE_WRITE));
    }

    private ProtocolFault badBuffer(SendRequest request, boolean write) {
        return Faults.local(
                WorkQueue.SEND,
                WcStatus.LOC_PROT_ERR,
                qp.memory().whyUnusable(qp.accessor().domain(), request.sges(), write));
    }

    private static ProtocolFault badResponse() {
        return ProtocolFault.of(Condition.BAD_RESPONSE, Rules.RDMAP_5_ONE_RESPONSE)
                .failing(WorkQueue.SEND, WcStatus.BAD_RESP_ERR);
    }
}
