package io.qpsim.streams.internal.inspect.replay;

import io.qpsim.wire.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the simulated end's answers show of the raw end's packets: which never arrived, and what it had to wait for. */
final class RcLosses {
    /** 4.096 us times 2 to the 14th, the default of {@code pair}. */
    private static final long ACK_TIMEOUT_NANOS = 4096L << 14;

    private final RcTimeline timeline;
    private final Set<Seen> lost = new HashSet<>();
    /** Each packet with which the simulated end went back, and how long it waited first. */
    private final Map<Seen, Long> waits = new HashMap<>();

    RcLosses(RcTimeline timeline) {
        this.timeline = timeline;
        List<Seen> packets = timeline.packets();
        int previous = -1;
        for (int at = 0; at < packets.size(); at++) {
            Seen packet = packets.get(at);
            if (timeline.isRaws(packet)) {
                continue;
            }
            if (packet.op() == Op.NAK && !packet.isRefusal()) {
                missed(packets.subList(0, at), timeline.psn(packet));
            } else if (!RcTimeline.isResponse(packet)) {
                if (timeline.psn(packet) <= previous) {
                    wentBack(packets.subList(0, at), packet);
                }
                previous = timeline.lastPsn(packet);
            }
        }
    }

    /** It was captured, and lost further on. */
    boolean isLost(Seen packet) {
        return lost.contains(packet);
    }

    /** Empty unless the simulated end went back with this packet. */
    Optional<Long> waitNanosBefore(Seen packet) {
        return Optional.ofNullable(waits.get(packet));
    }

    /** A sequence NAK names a request that did not arrive, unless that had drawn an RNR NAK. */
    private void missed(List<Seen> before, int psn) {
        before.stream()
                .filter(seen -> timeline.psn(seen) == psn)
                .filter(seen -> timeline.isRaws(seen) ? !RcTimeline.isResponse(seen) : seen.op() == Op.RNR_NAK)
                .reduce((earlier, later) -> later)
                .filter(timeline::isRaws)
                .ifPresent(lost::add);
    }

    private void wentBack(List<Seen> before, Seen resent) {
        int psn = timeline.psn(resent);
        boolean needsData = resent.op() == Op.READ_REQUEST || resent.op() == Op.ATOMIC_REQUEST;
        long wait = ACK_TIMEOUT_NANOS;
        for (Seen answer : answersSinceItWasSent(before, psn)) {
            if (answer.op() == Op.RNR_NAK) {
                waits.put(resent, answer.syndrome().rnrDelayNanos());
                return;
            }
            if (answer.op() == Op.NAK || (needsData && timeline.psn(answer) > psn)) {
                wait = 0;
            } else {
                lost.add(answer);
            }
        }
        waits.put(resent, wait);
    }

    private List<Seen> answersSinceItWasSent(List<Seen> before, int psn) {
        List<Seen> answers = new ArrayList<>();
        for (Seen seen : before) {
            if (timeline.isRaws(seen) && RcTimeline.isResponse(seen) && timeline.psn(seen) >= psn) {
                answers.add(seen);
            } else if (!timeline.isRaws(seen)
                    && !RcTimeline.isResponse(seen)
                    && timeline.psn(seen) <= psn
                    && psn <= timeline.lastPsn(seen)) {
                answers.clear();
            }
        }
        return answers;
    }
}
