package io.qpsim.streams.internal.inspect.iwarp;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** What seems to be FPDUs, in both directions and in order, while nothing has shown that the connection is iWARP. */
final class UnconfirmedFpdus {
    private static final int MOST = 32;

    /** Without an FPDU, it says that the side has lost track. */
    private record Entry(MpaSide side, FpduFinder.@Nullable Found fpdu) {}

    private final Deque<Entry> entries = new ArrayDeque<>(0);
    private long weight;

    void hold(MpaSide side, FpduFinder.Found fpdu) {
        add(new Entry(side, fpdu.copy()));
    }

    void lost(MpaSide side) {
        Entry last = entries.peekLast();
        if (last != null && (last.fpdu != null || !last.side.equals(side))) {
            add(new Entry(side, null));
        }
    }

    /** Hands back all that it holds, now that the connection is iWARP. */
    void pass() {
        Deque<Entry> held = new ArrayDeque<>(entries);
        entries.clear();
        weight = 0;
        for (Entry entry : held) {
            if (entry.fpdu == null) {
                entry.side.lost();
            } else {
                entry.side.found(entry.fpdu);
            }
        }
    }

    /** A start-up frame has come, so what came before it was no FPDU. */
    void clear() {
        entries.clear();
        weight = 0;
    }

    long weight() {
        return weight;
    }

    private void add(Entry entry) {
        entries.add(entry);
        weight += weightOf(entry);
        if (entries.size() > MOST) {
            Entry oldest = entries.remove();
            weight -= weightOf(oldest);
            oldest.side.drop(oldest.fpdu == null ? 0 : oldest.fpdu.bytes().length());
        }
    }

    private static long weightOf(Entry entry) {
        return entry.fpdu == null ? 0 : 2L * entry.fpdu.segment().length();
    }
}
