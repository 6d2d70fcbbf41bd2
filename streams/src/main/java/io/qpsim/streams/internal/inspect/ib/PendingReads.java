package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** The latest Reads and atomics that have been sent, by PSN. Several QPs may have used the same one. */
public final class PendingReads {
    /** Stands for an atomic among the lengths of Reads. */
    private static final long ATOMIC = -1;

    private final Map<Integer, Map<Long, Integer>> byPsn = new LinkedHashMap<>();
    private final int capacity;
    private int size;

    public PendingReads(int capacity) {
        this.capacity = capacity;
    }

    public void add(IbPacket request, int number) {
        boolean atomic = request.opcode().isAtomic();
        if (!atomic && request.opcode().kind() != IbOpcode.Kind.READ_REQUEST) {
            return;
        }
        Map<Long, Integer> asked = byPsn.computeIfAbsent(request.getInt(IbField.PSN), unused -> new LinkedHashMap<>(2));
        size += asked.putIfAbsent(atomic ? ATOMIC : request.get(IbField.DMA_LENGTH), number) == null ? 1 : 0;
        if (size > capacity) {
            Iterator<Map<Long, Integer>> oldest = byPsn.values().iterator();
            size -= oldest.next().size();
            oldest.remove();
        }
    }

    public int size() {
        return size;
    }

    boolean hasAtomic(int psn) {
        return byPsn.getOrDefault(psn, Map.of()).containsKey(ATOMIC);
    }

    /** The lengths that were asked for, each with the first packet that asked. */
    Map<Long, Integer> readsAt(int psn) {
        Map<Long, Integer> reads = new LinkedHashMap<>(byPsn.getOrDefault(psn, Map.of()));
        reads.remove(ATOMIC);
        return reads;
    }
}
