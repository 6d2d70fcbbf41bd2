package io.qpsim.actors.internal.raw;

import static java.util.Objects.requireNonNullElse;

import io.qpsim.codes.Errno;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.codec.iwarp.AtomicRequest;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.FieldMap;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.ReadRequest;
import io.qpsim.streams.internal.codec.iwarp.TerminateMessage;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a raw host's packets: first a legal one, from what has gone before on the stream, and then the caller's fields
 * over it.
 */
final class Forger {
    private static final int MAX_SIZE = 0xFFFF;
    private static final int DEFAULT_DEPTH = 8;
    private static final int SINK_STAG = 0x100;
    private static final List<Field<?>> OF_REVISION_2 =
            List.of(Field.IRD, Field.ORD, Field.PEER_TO_PEER, Field.RTR_SEND, Field.RTR_WRITE, Field.RTR_READ);

    private final Startup peer;
    private final int[] nextMsn = {1, 1, 1, 1};
    private final ArrayDeque<ReadRequest> reads = new ArrayDeque<>();
    private final ArrayDeque<Integer> atomicIds = new ArrayDeque<>();
    /** The last segment, if it lacked the last flag. The next of its kind goes on from it. */
    private @Nullable DdpSegment unfinished;

    Forger(Startup peer) {
        this.peer = peer;
    }

    /** Notes a request of the peer's, for the response that may follow. */
    void saw(DdpSegment segment) {
        if (segment.opcode() == Opcode.READ_REQUEST && segment.payloadLength() >= ReadRequest.SIZE) {
            reads.add(ReadRequest.decode(segment.payload()));
        } else if (segment.opcode() == Opcode.ATOMIC_REQUEST && segment.payloadLength() >= AtomicRequest.SIZE) {
            atomicIds.add(AtomicRequest.decode(segment.payload()).id());
        }
    }

    Bytes startupFrame(Op op, Fields fields) {
        boolean reply = op == Op.MPA_REPLY;
        boolean asksForMore = fields.get(Field.ENHANCED).orElse(false)
                || fields.names().stream().anyMatch(OF_REVISION_2::contains);
        long revision = fields.get(Field.REVISION).orElse(asksForMore ? 2L : reply ? peer.get(Field.REVISION, 1L) : 1L);
        boolean enhanced = fields.get(Field.ENHANCED)
                .orElse(asksForMore || (revision == 2 && (!reply || peer.get(Field.ENHANCED, false))));
        MpaFrame.Enhanced word = enhanced ? enhancedWord(reply, fields) : null;
        // The revision is written last, because only in revision 2 has the word its fields.
        MpaFrame legal = new MpaFrame(
                reply,
                false,
                true,
                false,
                enhanced ? 2 : 1,
                word,
                payload(fields, 0, MAX_SIZE - MpaFrame.Enhanced.SIZE));
        return overlay(
                FieldMap.ofStartup(legal.encode()),
                op,
                fields.with(Field.REVISION, revision),
                List.of(Field.PAYLOAD, Field.SIZE));
    }

    Bytes ulpdu(Op op, Fields fields) {
        Opcode opcode = op == Op.UNKNOWN
                ? Opcode.of(fields.get(Field.OPCODE).orElse(15L).intValue() & 0xF)
                : op == Op.SEND
                                && fields.get(Field.STAG).isPresent()
                                && fields.get(Field.TAGGED).isEmpty()
                        ? Opcode.SEND_INVALIDATE
                        : Opcode.of(op);
        Bytes body = body(opcode, fields);
        DdpSegment before = unfinished != null && unfinished.opcode().op() == opcode.op() ? unfinished : null;
        ByteBuffer legal = fields.get(Field.TAGGED).orElse(opcode.isTagged())
                ? taggedHeader(opcode, before, body.length())
                : untaggedHeader(opcode, fields, before, body.length());
        List<Field<?>> used = opcode == Opcode.READ_REQUEST
                ? List.of(Field.PAYLOAD, Field.CRC)
                : List.of(Field.PAYLOAD, Field.CRC, Field.SIZE);
        DdpSegment segment = new DdpSegment(
                overlay(FieldMap.of(new DdpSegment(DdpSegment.finish(legal.put(body.toArray())))), op, fields, used));
        sent(segment);
        return segment.bytes();
    }

    private MpaFrame.Enhanced enhancedWord(boolean reply, Fields fields) {
        boolean namesRtr = Stream.of(Field.RTR_SEND, Field.RTR_WRITE, Field.RTR_READ)
                .anyMatch(bit -> fields.get(bit).orElse(false));
        boolean peerToPeer =
                fields.get(Field.PEER_TO_PEER).orElse(namesRtr || (reply && peer.get(Field.PEER_TO_PEER, false)));
        int ord = reply ? (int) Math.min(DEFAULT_DEPTH, peer.get(Field.IRD, 0L)) : DEFAULT_DEPTH;
        return new MpaFrame.Enhanced(
                DEFAULT_DEPTH,
                ord,
                peerToPeer,
                peerToPeer && !namesRtr ? EnumSet.allOf(DeviceProfile.Rtr.class) : Set.of());
    }

    private Bytes body(Opcode opcode, Fields fields) {
        if (fields.get(Field.PAYLOAD).isPresent()
                || (fields.get(Field.SIZE).isPresent() && opcode != Opcode.READ_REQUEST)) {
            return payload(fields, 0, MAX_SIZE);
        }

        return switch (opcode) {
            case READ_REQUEST -> afterHeader(new ReadRequest(SINK_STAG, 0, 0, 0, 0).segment(0));
            case ATOMIC_REQUEST ->
                afterHeader(plainAtomic(AtomicRequest.Kind.namedBy(fields)).segment(0));
            case ATOMIC_RESPONSE ->
                afterHeader(new AtomicRequest.Response(requireNonNullElse(atomicIds.peek(), 0), 0).segment(0));
            case READ_RESPONSE ->
                payload(fields, reads.isEmpty() ? 0 : reads.element().size(), MAX_SIZE);
            case IMMEDIATE, IMMEDIATE_SE -> Bytes.wrap(new byte[Long.BYTES]);
            case TERMINATE -> Bytes.wrap(new byte[TerminateMessage.CONTROL]);
            case WRITE, SEND, SEND_INVALIDATE, SEND_SE, SEND_SE_INVALIDATE, RESERVED -> Bytes.EMPTY;
        };
    }

    private ByteBuffer taggedHeader(Opcode opcode, @Nullable DdpSegment before, int size) {
        if (before != null && before.isTagged()) {
            return DdpSegment.tagged(opcode, true, before.stag(), before.taggedOffset() + before.payloadLength(), size);
        }
        ReadRequest read = opcode == Opcode.READ_RESPONSE ? reads.peek() : null;
        return DdpSegment.tagged(
                opcode, true, read == null ? 0 : read.sinkStag(), read == null ? 0 : read.sinkOffset(), size);
    }

    private ByteBuffer untaggedHeader(Opcode opcode, Fields fields, @Nullable DdpSegment before, int size) {
        if (before != null
                && !before.isTagged()
                && fields.get(Field.MSN).stream().allMatch(msn -> msn.intValue() == before.msn())) {
            return DdpSegment.untagged(opcode, true, 0, before.msn(), (int) before.mo() + before.payloadLength(), size);
        }
        long queue = fields.get(Field.QN).orElse((long) Math.max(0, opcode.queue()));
        return DdpSegment.untagged(opcode, true, 0, queue < Opcode.QUEUES ? nextMsn[(int) queue] : 1, 0, size);
    }

    private void sent(DdpSegment segment) {
        unfinished = segment.isLast() ? null : segment;
        if (!segment.isTagged() && segment.qn() < Opcode.QUEUES) {
            nextMsn[(int) segment.qn()] = Math.max(nextMsn[(int) segment.qn()], segment.msn() + 1);
        }
        if (segment.opcode() == Opcode.ATOMIC_RESPONSE) {
            atomicIds.poll();
        } else if (segment.opcode() == Opcode.READ_RESPONSE && !reads.isEmpty()) {
            ReadRequest left = reads.remove().after(segment.payloadLength());
            if (!segment.isLast()) {
                reads.addFirst(left);
            }
        }
    }

    /** The given payload, or else bytes that count from 0 to 250 and start again. */
    static Bytes payload(Fields fields, long defaultSize, int most) {
        long size = fields.get(Field.PAYLOAD)
                .map(given -> (long) given.length())
                .or(() -> fields.get(Field.SIZE))
                .orElse(defaultSize);
        if (size < 0 || size > most) {
            throw new VerbsException(Errno.EINVAL, "one packet holds at most " + most + " bytes, not " + size);
        }
        byte[] counting = new byte[(int) size];
        for (int i = 0; i < counting.length; i++) {
            counting[i] = (byte) (i % 251);
        }
        return fields.get(Field.PAYLOAD).orElse(Bytes.wrap(counting));
    }

    private static Bytes overlay(FieldMap legal, Op op, Fields fields, List<Field<?>> used) {
        Fields rest = fields.only(field -> !used.contains(field));
        for (Field<?> field : rest.names()) {
            if (!legal.has(field)) {
                throw new VerbsException(Errno.EINVAL, "this " + op + " has no field " + field);
            }
        }
        return legal.with(rest).orElseThrow();
    }

    /** Its masks are those that leave no bit out. */
    private AtomicRequest plainAtomic(AtomicRequest.Kind kind) {
        long mask = switch (kind) {
            case FETCH_ADD, RESERVED -> 0;
            case CMP_SWAP -> -1;
        };
        return new AtomicRequest(kind, nextMsn[1], 0, 0, 0, mask, 0, -1);
    }

    private static Bytes afterHeader(Bytes segment) {
        return segment.from(DdpSegment.UNTAGGED_HEADER);
    }
}
