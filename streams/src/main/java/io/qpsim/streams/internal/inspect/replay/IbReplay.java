package io.qpsim.streams.internal.inspect.replay;

import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the steps for an RC connection on RoCE or InfiniBand. The QPs are paired, so no CM message is replayed. */
final class IbReplay {
    private static final int MOST_READS = 255;
    private static final int ROOM_FOR_HEADERS = 104;

    private final RcTimeline timeline;
    private final RcLosses losses;
    private final ScenarioText text;
    private final Regions regions = new Regions();
    private final List<List<Seen>> incoming;
    private final List<List<Seen>> outgoing;

    IbReplay(List<Seen> all, End raw, ScenarioText text) {
        this.text = text;
        timeline = new RcTimeline(all, raw);
        losses = new RcLosses(timeline);
        incoming = timeline.messages(true);
        outgoing = timeline.messages(false).stream()
                .filter(message -> last(message).isLast())
                .toList();
    }

    void write(String transport) throws CannotReplay {
        checkOutgoing();
        text.top("transport", transport);
        text.top("link", new Mapping().put("mtu", Math.max(1500, timeline.pathMtu() + ROOM_FOR_HEADERS)));
        text.device(
                new Mapping().put("limits", new Mapping().put("ird", MOST_READS).put("ord", MOST_READS)));
        text.makeRoomFor(Math.max(incoming.size(), outgoing.size()));
        findRegions();
        regions.register(text, false);
        ArrayDeque<List<Seen>> receives =
                incoming.stream().filter(IbReplay::takesAReceive).collect(Collectors.toCollection(ArrayDeque::new));
        dueReceives(receives, 0).forEach(keys -> text.host("recv", keys));
        text.host(
                "pair",
                new Mapping()
                        .put("with", ScenarioText.RAW + ".qp")
                        .put("path_mtu", timeline.pathMtu())
                        .put("max_rd_atomic", MOST_READS)
                        .put("max_dest_rd_atomic", MOST_READS));
        text.raw("pair", new Mapping().put("with", ScenarioText.HOST + ".qp"));
        replay(receives);
        text.meet("end");
        expectPackets();
        expectReceives();
        expectLastWrite();
        expectSends();
    }

    private void checkOutgoing() throws CannotReplay {
        if (incoming.isEmpty() && outgoing.isEmpty()) {
            throw new CannotReplay("the connection has no whole message; capture for longer");
        }
        int next = 0;
        for (Seen packet : outgoing.stream().flatMap(List::stream).toList()) {
            if (timeline.psn(packet) != next
                    || packet.op() == Op.UNKNOWN
                    || !packet.packet().isWhole()) {
                throw new CannotReplay("no simulated host sends a packet like that of frame " + packet.frame()
                        + ", which is malformed or follows a gap; let the raw host send it, with --play "
                        + packet.frame());
            }
            next = timeline.lastPsn(packet) + 1;
        }
    }

    private void findRegions() {
        for (List<Seen> message : incoming) {
            Seen first = message.get(0);
            if (first.get(Field.VA).isPresent() && !isRefused(first, Syndrome.REMOTE_ACCESS_ERROR)) {
                regions.cover(
                        first.number(Field.RKEY),
                        first.number(Field.VA),
                        first.get(Field.DMA_LENGTH).orElse((long) Long.BYTES));
            }
        }
        incoming.stream()
                .map(IbReplay::last)
                .filter(last ->
                        last.packet().has(IbField.INVALIDATE_R_KEY) && !isRefused(last, Syndrome.REMOTE_ACCESS_ERROR))
                .forEach(last -> regions.allowInvalidation(last.number(Field.RKEY)));
    }

    private void replay(ArrayDeque<List<Seen>> receives) {
        ArrayDeque<List<Seen>> unposted = new ArrayDeque<>(outgoing);
        for (Seen packet : timeline.packets()) {
            if (timeline.isRaws(packet)) {
                if (!losses.isLost(packet)) {
                    text.emit(packet, emitted(packet));
                }
                continue;
            }
            text.allow(losses.waitNanosBefore(packet).orElse(0L));
            if (packet.op() == Op.RNR_NAK) {
                dueReceives(receives, packet.frame()).forEach(keys -> text.post(packet, "recv", keys));
            }
            while (!RcTimeline.isResponse(packet)
                    && !unposted.isEmpty()
                    && timeline.psn(unposted.element().get(0)) <= timeline.psn(packet)) {
                post(packet, unposted.remove());
            }
        }
    }

    /** Takes the receives that no RNR NAK after this frame says were missing. */
    private List<Mapping> dueReceives(ArrayDeque<List<Seen>> receives, int frame) {
        int firstMissing = timeline.packets().stream()
                .filter(seen -> seen.frame() > frame && !timeline.isRaws(seen) && seen.op() == Op.RNR_NAK)
                .mapToInt(timeline::psn)
                .min()
                .orElse(Integer.MAX_VALUE);
        List<Mapping> due = new ArrayList<>();
        while (!receives.isEmpty() && timeline.psn(last(receives.element())) < firstMissing) {
            List<Seen> message = receives.remove();
            boolean tooSmall = isRefused(last(message), Syndrome.INVALID_REQUEST);
            due.add(new Mapping()
                    .put("size", Math.max(0, Seen.payloadOf(message).length() - (tooSmall ? 1 : 0))));
        }
        return due;
    }

    private Mapping emitted(Seen packet) {
        if (!packet.packet().isWhole()) {
            return new Mapping().put("ulpdu", packet.packet().bytes());
        }
        Mapping keys =
                new Mapping().put("op", packet.op()).copy(packet, Field.OPCODE).put("psn", timeline.psn(packet));
        long key = packet.number(Field.RKEY);
        if (!regions.has(key) || isRefused(packet, Syndrome.REMOTE_ACCESS_ERROR)) {
            keys.copy(packet, Field.RKEY, Field.VA);
        } else if (packet.get(Field.VA).isPresent()) {
            keys.put("remote", regions.remote(key, packet.number(Field.VA)));
        } else if (packet.get(Field.RKEY).isPresent()) {
            keys.put("invalidate", regions.remoteKey(key));
        }
        keys.copy(packet, Field.DMA_LENGTH, Field.IMM, Field.SYNDROME, Field.MSN, Field.VALUE)
                .putAll(operands(packet));
        if (!RcTimeline.isResponse(packet)) {
            keys.copy(packet, Field.ACK_REQ);
        }
        return packet.packet().opcode().carriesPayload() ? keys.payload(packet.payload()) : keys;
    }

    private void post(Seen cause, List<Seen> message) {
        Seen first = message.get(0);
        Seen last = last(message);
        Mapping keys = new Mapping().copy(last, Field.IMM);
        first.get(Field.VA)
                .ifPresent(address -> keys.put("remote", Mapping.hex(address)).copy(first, Field.RKEY));
        if (last.packet().has(IbField.INVALIDATE_R_KEY)) {
            keys.put("invalidate", Mapping.hex(last.number(Field.RKEY)));
        }
        switch (first.op()) {
            case READ_REQUEST -> text.post(cause, "read", keys.copy(first, Field.SIZE));
            case ATOMIC_REQUEST ->
                text.post(cause, isAdd(first) ? "fetch_add" : "cmp_swap", keys.putAll(operands(first)));
            default -> text.post(cause, first.op().toString(), keys.payload(Seen.payloadOf(message)));
        }
    }

    /** How many ACKs there are, and how much is resent behind a loss, is up to an adapter. The rest must be there. */
    private void expectPackets() {
        int end = outgoing.isEmpty() ? -1 : timeline.lastPsn(last(outgoing.get(outgoing.size() - 1)));
        Map<String, Mapping> patterns = new LinkedHashMap<>();
        Map<String, Integer> counts = new HashMap<>();
        Set<Integer> notReady = new HashSet<>();
        for (Seen packet : timeline.packets()) {
            int psn = timeline.psn(packet);
            if (timeline.isRaws(packet) || packet.op() == Op.ACK || (!RcTimeline.isResponse(packet) && psn > end)) {
                continue;
            }
            // rxe follows an RNR NAK with a sequence NAK, which tells the requester nothing new.
            if (packet.op() == Op.RNR_NAK) {
                notReady.add(psn);
            } else if (packet.op() == Op.NAK && !packet.isRefusal() && notReady.contains(psn)) {
                continue;
            }
            Mapping pattern = new Mapping().put("op", packet.op()).put("psn", psn);
            if (packet.op() == Op.NAK) {
                pattern.copy(packet, Field.SYNDROME);
            } else if (packet.op() != Op.RNR_NAK) {
                pattern.copy(packet, Field.SIZE, Field.VA);
            }
            int again = losses.waitNanosBefore(packet).isPresent() ? 1 : 0;
            patterns.putIfAbsent(pattern.toString(), pattern);
            counts.merge(pattern.toString(), 1, (sofar, unused) -> sofar + again);
        }
        patterns.forEach((key, pattern) -> text.expectOnWire(pattern, counts.getOrDefault(key, 1)));
    }

    private void expectReceives() {
        int done = acknowledged(false);
        for (List<Seen> message : incoming) {
            Seen last = last(message);
            if (takesAReceive(message) && last.isLast() && timeline.psn(last) <= done) {
                Bytes payload = Seen.payloadOf(message);
                Mapping keys = new Mapping().put("byte_len", payload.length()).copy(last, Field.IMM);
                text.host(
                        "expect_recv_wc", last.op() == Op.SEND && !payload.isEmpty() ? keys.put("hex", payload) : keys);
            }
        }
    }

    /** Only the last bytes to be placed are sure to be there still. */
    private void expectLastWrite() {
        int done = acknowledged(false);
        incoming.stream()
                .filter(message ->
                        message.get(0).op() == Op.WRITE || message.get(0).op() == Op.ATOMIC_REQUEST)
                .reduce((earlier, later) -> later)
                .filter(message -> !last(message).payload().isEmpty() && timeline.psn(last(message)) <= done)
                .filter(message -> regions.has(message.get(0).number(Field.RKEY)))
                .ifPresent(message -> text.host(
                        "expect_memory",
                        new Mapping()
                                .put(
                                        "local",
                                        regions.local(
                                                message.get(0).number(Field.RKEY),
                                                message.get(0).number(Field.VA)))
                                .put("hex", Seen.payloadOf(message))));
    }

    private void expectSends() {
        int done = acknowledged(true);
        List<Seen> complete = outgoing.stream()
                .map(IbReplay::last)
                .filter(last -> timeline.lastPsn(last) <= done)
                .toList();
        Map<Integer, Seen> responses = new HashMap<>();
        timeline.packets().stream()
                .filter(seen -> timeline.isRaws(seen) && !seen.damaged() && !losses.isLost(seen))
                .filter(seen -> seen.op() == Op.READ_RESPONSE || seen.op() == Op.ATOMIC_RESPONSE)
                .forEach(seen -> responses.putIfAbsent(timeline.psn(seen), seen));
        for (Seen request : complete) {
            List<Seen> answer = IntStream.rangeClosed(timeline.psn(request), timeline.lastPsn(request))
                    .mapToObj(responses::get)
                    .filter(Objects::nonNull)
                    .toList();
            Mapping keys = new Mapping().put("status", "SUCCESS");
            answer.forEach(part -> keys.copy(part, Field.VALUE));
            Bytes data = Seen.payloadOf(answer);
            text.host("expect_send_wc", data.isEmpty() ? keys : keys.put("hex", data));
        }
        if (timeline.refusal().isPresent()) {
            text.host("expect_qp", new Mapping().put("state", "ERR"));
        } else if (complete.size() < outgoing.size()) {
            text.host("destroy_qp", "{name: qp} # the capture ends before the rest is answered");
        }
    }

    /** The highest PSN that one end's responses show it to have carried out. */
    private int acknowledged(boolean byRaw) {
        return timeline.packets().stream()
                .filter(seen -> timeline.isRaws(seen) == byRaw && RcTimeline.isResponse(seen) && !losses.isLost(seen))
                .mapToInt(seen -> timeline.psn(seen) - (seen.op() == Op.NAK || seen.op() == Op.RNR_NAK ? 1 : 0))
                .max()
                .orElse(-1);
    }

    private boolean isRefused(Seen request, Syndrome with) {
        return !RcTimeline.isResponse(request)
                && timeline.refusal()
                        .filter(nak -> !timeline.isRaws(nak)
                                && nak.syndrome().equals(with)
                                && timeline.psn(nak) == timeline.psn(request))
                        .isPresent();
    }

    private static boolean takesAReceive(List<Seen> message) {
        return last(message).op() == Op.SEND || last(message).get(Field.IMM).isPresent();
    }

    private static Mapping operands(Seen packet) {
        return isAdd(packet)
                ? new Mapping().copy(packet, Field.ADD)
                : new Mapping().copy(packet, Field.COMPARE, Field.SWAP);
    }

    private static boolean isAdd(Seen packet) {
        return packet.packet().opcode().kind() == IbOpcode.Kind.FETCH_ADD;
    }

    private static Seen last(List<Seen> message) {
        return message.get(message.size() - 1);
    }
}
