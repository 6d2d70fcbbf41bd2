package io.qpsim.streams.internal.inspect.replay;

import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An RC connection's packets, as far as its first fatal NAK, with PSNs that count from each end's first request. */
final class RcTimeline {
    private final End raw;
    private final List<Seen> packets;
    private final long rawFirstPsn;
    private final long hostFirstPsn;
    private final @Nullable Seen refusal;
    private int pathMtu;

    RcTimeline(List<Seen> all, End raw) {
        this.raw = raw;
        rawFirstPsn = firstPsn(all, true);
        hostFirstPsn = firstPsn(all, false);
        refusal = all.stream().filter(Seen::isRefusal).findFirst().orElse(null);
        packets = all.subList(0, refusal == null ? all.size() : all.indexOf(refusal) + 1).stream()
                .filter(seen -> isRaws(seen) || !seen.damaged())
                .filter(seen -> seen.op() != Op.CNP && psn(seen) >= 0 && !followsRefused(seen))
                .toList();
    }

    List<Seen> packets() {
        return packets;
    }

    Optional<Seen> refusal() {
        return Optional.ofNullable(refusal);
    }

    boolean isRaws(Seen packet) {
        return packet.isFrom(raw);
    }

    /** Negative for what belongs to a request from before the capture. */
    int psn(Seen packet) {
        long first = isRaws(packet) != isResponse(packet) ? rawFirstPsn : hostFirstPsn;
        return first < 0 ? -1 : IbPacket.distance(first, packet.number(Field.PSN));
    }

    static boolean isResponse(Seen packet) {
        return packet.packet().opcode().isResponse();
    }

    /** The first sound copy of each packet of one end's requests, in order, as messages. The last may be unfinished. */
    List<List<Seen>> messages(boolean ofRaw) {
        Map<Integer, Seen> byPsn = new TreeMap<>();
        packets.stream()
                .filter(seen -> isRaws(seen) == ofRaw && !isResponse(seen) && !seen.damaged())
                .forEach(seen -> byPsn.putIfAbsent(psn(seen), seen));
        List<List<Seen>> messages = new ArrayList<>();
        int next = 0;
        for (Seen packet : byPsn.values()) {
            // A Read that is asked for again from its middle is no message of its own.
            if (psn(packet) < next) {
                continue;
            }
            if (messages.isEmpty() || packet.packet().opcode().isFirst()) {
                messages.add(new ArrayList<>());
            }
            messages.get(messages.size() - 1).add(packet);
            next = lastPsn(packet) + 1;
        }
        return messages;
    }

    /** A Read takes a PSN for each packet of its response. */
    int lastPsn(Seen request) {
        long length = request.op() == Op.READ_REQUEST ? request.number(Field.SIZE) : 0;
        return psn(request) + (length == 0 ? 0 : (int) ((length - 1) / pathMtu()));
    }

    /** A packet that does not end its message is as long as the path MTU. */
    int pathMtu() {
        if (pathMtu == 0) {
            int longest = packets.stream()
                    .mapToInt(seen -> seen.payload().length())
                    .max()
                    .orElse(0);
            boolean shown = packets.stream()
                    .anyMatch(seen -> !seen.isLast() && seen.payload().length() == longest);
            pathMtu = IntStream.of(256, 512, 1024, 2048)
                    .filter(mtu -> mtu >= Math.max(longest, shown ? 0 : 1024))
                    .findFirst()
                    .orElse(4096);
        }
        return pathMtu;
    }

    /** The lowest PSN that starts a message, since the capture may begin inside one, or lack the first copy. */
    private long firstPsn(List<Seen> all, boolean ofRaw) {
        return all.stream()
                .filter(seen -> isRaws(seen) == ofRaw && !isResponse(seen) && seen.op() != Op.CNP && !seen.damaged())
                .filter(seen -> seen.packet().opcode().isFirst() || seen.op() == Op.UNKNOWN)
                .map(seen -> seen.number(Field.PSN))
                .reduce((lowest, psn) -> IbPacket.distance(lowest, psn) < 0 ? psn : lowest)
                .orElse(-1L);
    }

    /** Requests that were on their way behind the refused one. */
    private boolean followsRefused(Seen packet) {
        return refusal != null
                && !isRaws(refusal)
                && isRaws(packet)
                && !isResponse(packet)
                && psn(packet) > psn(refusal);
    }
}
