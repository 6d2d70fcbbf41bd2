package io.qpsim.streams.internal.inspect.replay;

import static java.util.Objects.requireNonNull;

import io.qpsim.codes.TerminateCause;
import io.qpsim.streams.internal.codec.iwarp.HeaderChecks;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the steps for an iWARP connection, as far as its first Terminate. */
final class IwarpReplay {
    private static final TerminateCause NO_RECEIVE = TerminateCause.parse("1/2/02");
    private static final TerminateCause TOO_LONG = TerminateCause.parse("1/2/05");
    private static final Set<String> OUT_OF_BOUNDS = Set.of("1/1/01", "0/1/01");
    private static final String NO_RIGHT = "0/1/02";

    private final List<Seen> all;
    private final End raw;
    private final ScenarioText text;
    private final Regions regions = new Regions();
    private final List<Mapping> received = new ArrayList<>();
    private final Map<Op, Integer> answers = new EnumMap<>(Op.class);
    private final ArrayDeque<Long> atomicMsns = new ArrayDeque<>();
    private List<Seen> fpdus = List.of();
    private @Nullable Seen terminate;
    /** The raw host's FPDU that the simulated host is to refuse. */
    private @Nullable Seen culprit;

    IwarpReplay(List<Seen> all, End raw, ScenarioText text) {
        this.all = all;
        this.raw = raw;
        this.text = text;
    }

    void write() throws CannotReplay {
        Seen request = startup(Op.MPA_REQUEST);
        Seen reply = startup(Op.MPA_REPLY);
        text.top("transport", "iwarp");
        if (reply.get(Field.REJECT).orElseThrow()) {
            connect(request, reply);
            return;
        }
        cutAtTerminate();
        // The adapter sends and takes the ready-to-receive message by itself.
        Seen ready = reply.get(Field.PEER_TO_PEER).orElse(false) && !fpdus.isEmpty() ? fpdus.get(0) : null;
        List<Seen> work = fpdus.stream().filter(fpdu -> !fpdu.equals(ready)).toList();
        text.makeRoomFor(work.size());
        findRegions();
        regions.register(text, true);
        postReceives(work);
        connect(request, reply);
        List<Seen> posted = replay(ready);
        text.meet("end");
        expectSends(posted, work);
        received.forEach(completion -> text.host("expect_recv_wc", completion));
        expectLastWrite();
        if (terminate != null) {
            text.host(
                    "expect_qp",
                    new Mapping().put(terminate.isFrom(raw) ? "terminate_received" : "terminate_sent", cause()));
        }
    }

    private Seen startup(Op op) throws CannotReplay {
        return all.stream()
                .filter(seen -> seen.op() == op)
                .findFirst()
                .orElseThrow(() -> new CannotReplay(
                        "the connection's MPA Request or Reply is missing; capture from before it connects"));
    }

    private void cutAtTerminate() throws CannotReplay {
        fpdus = all.stream()
                .filter(seen -> seen.sighting().isPacket())
                .takeWhile(seen -> !seen.isRefusal())
                .toList();
        terminate = all.stream().filter(Seen::isRefusal).findFirst().orElse(null);
        if (terminate == null) {
            return;
        }
        if (terminate.get(Field.CAUSE).isEmpty()) {
            throw new CannotReplay(
                    "the Terminate in frame " + terminate.frame() + " has no cause; cut it off with editcap -r");
        }
        if (terminate.isFrom(raw)) {
            return;
        }
        String copy = terminate.payload().toHex();
        List<Seen> suspects = fpdus.stream().filter(fpdu -> fpdu.isFrom(raw)).toList();
        culprit = suspects.stream()
                .filter(fpdu -> fpdu.damaged() || !isSound(fpdu))
                .findFirst()
                .or(() -> suspects.stream()
                        .filter(fpdu -> copy.contains(markOf(fpdu).toHex()))
                        .reduce((earlier, later) -> later))
                .or(() -> suspects.stream().reduce((earlier, later) -> later))
                .orElse(null);
        fpdus = fpdus.subList(0, culprit == null ? fpdus.size() : fpdus.indexOf(culprit) + 1);
    }

    /** What a Terminate copies of a segment. siw alters the DDP header of a Read Request. */
    private static Bytes markOf(Seen fpdu) {
        return fpdu.op() == Op.READ_REQUEST
                ? fpdu.payload()
                : fpdu.segment().bytes().slice(0, fpdu.segment().headerLength());
    }

    private TerminateCause cause() {
        return requireNonNull(terminate).get(Field.CAUSE).orElseThrow();
    }

    private void findRegions() {
        for (Seen fpdu : fpdus) {
            if (!fpdu.isFrom(raw) && fpdu.op() == Op.READ_REQUEST) {
                regions.cover(
                        fpdu.number(Field.SINK_STAG),
                        fpdu.number(Field.SINK_OFFSET),
                        Math.max(1, fpdu.number(Field.SIZE)));
            } else if (fpdu.isFrom(raw) && fpdu.get(Field.TAGGED_OFFSET).isPresent()) {
                long key = fpdu.number(Field.STAG);
                long address = fpdu.number(Field.TAGGED_OFFSET);
                long length = fpdu.op() == Op.ATOMIC_REQUEST ? Long.BYTES : fpdu.number(Field.SIZE);
                if (!fpdu.equals(culprit)) {
                    regions.cover(key, address, length);
                } else if (OUT_OF_BOUNDS.contains(cause().toString())) {
                    regions.fallShort(key, address, length);
                } else if (cause().toString().equals(NO_RIGHT)) {
                    regions.cover(key, address, length);
                    regions.forbid(key);
                } else if (!isKeyRefused()) {
                    regions.cover(key, address, length);
                }
            }
        }
        fpdus.stream()
                .filter(fpdu -> fpdu.isFrom(raw) && invalidates(fpdu) && !fpdu.equals(culprit))
                .forEach(fpdu -> regions.allowInvalidation(fpdu.number(Field.STAG)));
    }

    /** The capture does not show what else was wrong with a key, so it is replayed as one that names no region. */
    private boolean isKeyRefused() {
        return cause().etype() == 1
                && cause().layer() < 2
                && !OUT_OF_BOUNDS.contains(cause().toString())
                && !cause().toString().equals(NO_RIGHT);
    }

    private void postReceives(List<Seen> work) {
        Map<Long, List<Seen>> byMsn = new LinkedHashMap<>();
        work.stream()
                .filter(fpdu -> fpdu.isFrom(raw) && (fpdu.op() == Op.SEND || fpdu.op() == Op.IMMEDIATE))
                .forEach(fpdu -> byMsn.computeIfAbsent(fpdu.number(Field.MSN), unused -> new ArrayList<>())
                        .add(fpdu));
        for (List<Seen> message : byMsn.values()) {
            Seen last = message.get(message.size() - 1);
            Bytes payload = Seen.payloadOf(message);
            boolean refused = last.equals(culprit);
            if (refused && cause().equals(NO_RECEIVE)) {
                return;
            }
            text.host(
                    "recv",
                    new Mapping()
                            .put(
                                    "size",
                                    Math.max(0, payload.length() - (refused && cause().equals(TOO_LONG) ? 1 : 0))));
            if (!refused && last.isLast()) {
                received.add(
                        last.op() == Op.IMMEDIATE
                                ? new Mapping().copy(last, Field.IMM)
                                : payload.isEmpty()
                                        ? new Mapping().put("byte_len", 0)
                                        : new Mapping().put("hex", payload));
            }
        }
    }

    private void connect(Seen request, Seen reply) {
        boolean rawConnects = request.isFrom(raw);
        boolean rejected = reply.get(Field.REJECT).orElseThrow();
        Seen own = rawConnects ? reply : request;
        Seen other = rawConnects ? request : reply;
        Mapping mpa = new Mapping().copy(own, Field.REVISION, Field.CRC, Field.MARKERS, Field.PEER_TO_PEER);
        if (own.get(Field.PEER_TO_PEER).orElse(false)) {
            mpa.put(
                    "rtr",
                    Stream.of(Field.RTR_WRITE, Field.RTR_READ, Field.RTR_SEND)
                            .filter(bit -> own.get(bit).orElse(false))
                            .map(bit -> bit.toString().substring("rtr_".length()))
                            .toList());
        }
        // Revision 1 does not show the depths, so they are as large as the capture could need.
        long most = Math.max(
                1,
                all.stream()
                        .filter(seen -> seen.op() == Op.READ_REQUEST || seen.op() == Op.ATOMIC_REQUEST)
                        .count());
        Mapping depths = new Mapping()
                .put("ird", own.get(Field.IRD).orElse(most))
                .put("ord", own.get(Field.ORD).orElse(most));
        long limit = Math.max(most, Math.max(own.number(Field.IRD), own.number(Field.ORD)));
        text.device(new Mapping()
                .put("mpa", mpa)
                .put("limits", new Mapping().put("ird", limit).put("ord", limit)));
        Mapping keys = withPrivateData(rejected && rawConnects ? new Mapping() : depths, own, "private_hex");
        Mapping frame = withPrivateData(
                new Mapping()
                        .put("op", other.op())
                        .copy(
                                other,
                                Field.REVISION,
                                Field.CRC,
                                Field.MARKERS,
                                Field.REJECT,
                                Field.ENHANCED,
                                Field.IRD,
                                Field.ORD,
                                Field.PEER_TO_PEER,
                                Field.RTR_SEND,
                                Field.RTR_WRITE,
                                Field.RTR_READ),
                other,
                "hex");
        Mapping expected = new Mapping().put("op", own.op()).copy(own, Field.REJECT);
        if (rawConnects) {
            text.host(rejected ? "reject" : "accept", keys);
            text.raw("tcp_connect", new Mapping().put("to", ScenarioText.HOST));
            text.emit(other, frame);
            text.raw("expect_packet", expected);
        } else {
            keys.put("to", ScenarioText.RAW);
            text.host("connect", rejected ? keys.put("expect", new Mapping().put("event", "REJECTED")) : keys);
            text.raw("tcp_listen", new Mapping());
            text.raw("tcp_accept", new Mapping());
            text.raw("expect_packet", expected);
            text.emit(other, frame);
        }
        text.allow(0);
    }

    private static Mapping withPrivateData(Mapping keys, Seen startup, String key) {
        Bytes data = ((Sighting.Startup) startup.sighting().decoded()).frame().privateData();
        return data.isEmpty() ? keys : keys.put(key, data);
    }

    /** Returns the first FPDU of each message that the simulated host posts. */
    private List<Seen> replay(@Nullable Seen ready) throws CannotReplay {
        List<Seen> posted = new ArrayList<>();
        List<Seen> message = new ArrayList<>();
        for (Seen fpdu : fpdus) {
            if (fpdu.isFrom(raw)) {
                text.emit(fpdu, emitted(fpdu));
            } else if (!isSound(fpdu)) {
                throw new CannotReplay("no simulated host sends an FPDU like that of frame " + fpdu.frame()
                        + "; let the raw host send it, with --play " + fpdu.frame());
            } else if (fpdu.op() == Op.READ_RESPONSE || fpdu.op() == Op.ATOMIC_RESPONSE || fpdu.equals(ready)) {
                text.allow(0);
                if (fpdu.isLast()) {
                    answers.merge(fpdu.op(), 1, Integer::sum);
                }
            } else {
                message.add(fpdu);
                if (fpdu.isLast()) {
                    post(message);
                    posted.add(message.get(0));
                    message.clear();
                }
            }
        }
        answers.forEach(
                (op, count) -> text.expectOnWire(new Mapping().put("op", op).put("last", true), count));
        if (terminate != null && terminate.isFrom(raw)) {
            text.emit(terminate, emitted(terminate));
        }
        return posted;
    }

    private Mapping emitted(Seen fpdu) {
        if (!isSound(fpdu)) {
            return new Mapping().put("ulpdu", fpdu.segment().bytes());
        }
        Mapping keys = new Mapping().put("op", fpdu.op()).copy(fpdu, Field.OPCODE, Field.LAST, Field.MSN, Field.MO);
        long key = fpdu.number(Field.STAG);
        boolean known = regions.has(key) && !(fpdu.equals(culprit) && isKeyRefused());
        if (fpdu.get(Field.TAGGED_OFFSET).isPresent()) {
            if (known) {
                keys.put("remote", regions.remote(key, fpdu.number(Field.TAGGED_OFFSET)));
            } else {
                keys.copy(fpdu, Field.STAG, Field.TAGGED_OFFSET);
            }
        } else if (invalidates(fpdu)) {
            keys.put("invalidate", known ? regions.remoteKey(key) : Mapping.hex(key));
        }
        return switch (fpdu.op()) {
            case READ_REQUEST -> keys.copy(fpdu, Field.SIZE, Field.SINK_STAG, Field.SINK_OFFSET);
            case ATOMIC_REQUEST ->
                keys.copy(fpdu, Field.ATOMIC_OPCODE, Field.REQUEST_ID).putAll(operands(fpdu));
            // The request's id is the simulated host's to choose.
            case ATOMIC_RESPONSE ->
                keys.put("request_id", atomicMsns.isEmpty() ? 0 : atomicMsns.remove())
                        .copy(fpdu, Field.VALUE);
            default -> keys.payload(fpdu.payload());
        };
    }

    private void post(List<Seen> message) {
        Seen first = message.get(0);
        Mapping keys = new Mapping();
        Mapping pattern = new Mapping().put("op", first.op()).copy(first, Field.OPCODE, Field.MSN, Field.TAGGED_OFFSET);
        first.get(Field.TAGGED_OFFSET)
                .ifPresent(address ->
                        keys.put("remote", Mapping.hex(address)).put("rkey", Mapping.hex(first.number(Field.STAG))));
        if (invalidates(first)) {
            keys.put("invalidate", Mapping.hex(first.number(Field.STAG)));
        }
        if (Set.of(Opcode.SEND_SE, Opcode.SEND_SE_INVALIDATE, Opcode.IMMEDIATE_SE)
                .contains(first.segment().opcode())) {
            keys.put("solicited", true);
        }
        switch (first.op()) {
            case READ_REQUEST ->
                text.post(
                        first,
                        "read",
                        keys.copy(first, Field.SIZE)
                                .put(
                                        "local",
                                        regions.local(first.number(Field.SINK_STAG), first.number(Field.SINK_OFFSET))));
            case ATOMIC_REQUEST -> {
                atomicMsns.add(first.number(Field.MSN));
                text.post(first, isAdd(first) ? "fetch_add" : "cmp_swap", keys.putAll(operands(first)));
            }
            case IMMEDIATE -> text.post(first, "send", keys.copy(first, Field.IMM));
            default -> text.post(first, first.op().toString(), keys.payload(Seen.payloadOf(message)));
        }
        text.expectOnWire(pattern, 1);
    }

    /** Requests complete in order, so none does after a Read or an atomic that has no answer. */
    private void expectSends(List<Seen> posted, List<Seen> work) {
        long answered = work.stream()
                .filter(fpdu -> fpdu.isFrom(raw) && fpdu.isLast() && !fpdu.equals(culprit))
                .filter(fpdu -> fpdu.op() == Op.READ_RESPONSE || fpdu.op() == Op.ATOMIC_RESPONSE)
                .count();
        int complete = 0;
        for (Seen request : posted) {
            if ((request.op() == Op.READ_REQUEST || request.op() == Op.ATOMIC_REQUEST) && answered-- == 0) {
                break;
            }
            complete++;
        }
        if (complete > 0) {
            text.host("expect_send_wc", new Mapping().put("count", complete));
        }
    }

    /** Only the last bytes to be placed are sure to be there still. */
    private void expectLastWrite() {
        fpdus.stream()
                .filter(fpdu -> fpdu.isFrom(raw)
                        && !fpdu.equals(culprit)
                        && isSound(fpdu)
                        && !fpdu.payload().isEmpty())
                .filter(fpdu -> fpdu.segment().isTagged() || fpdu.op() == Op.ATOMIC_REQUEST)
                .reduce((earlier, later) -> later)
                .filter(fpdu -> fpdu.segment().isTagged())
                .ifPresent(fpdu -> text.host(
                        "expect_memory",
                        new Mapping()
                                .put("local", regions.local(fpdu.number(Field.STAG), fpdu.number(Field.TAGGED_OFFSET)))
                                .put("hex", fpdu.payload())));
    }

    private static Mapping operands(Seen atomic) {
        return isAdd(atomic)
                ? new Mapping().copy(atomic, Field.ADD, Field.ADD_MASK)
                : new Mapping().copy(atomic, Field.COMPARE, Field.COMPARE_MASK, Field.SWAP, Field.SWAP_MASK);
    }

    private static boolean isAdd(Seen atomic) {
        return atomic.number(Field.ATOMIC_OPCODE) == 0;
    }

    private static boolean invalidates(Seen fpdu) {
        return isSound(fpdu)
                && Set.of(Opcode.SEND_INVALIDATE, Opcode.SEND_SE_INVALIDATE)
                        .contains(fpdu.segment().opcode());
    }

    private static boolean isSound(Seen fpdu) {
        return fpdu.segment().hasHeader() && HeaderChecks.check(fpdu.segment(), true) == null;
    }
}
