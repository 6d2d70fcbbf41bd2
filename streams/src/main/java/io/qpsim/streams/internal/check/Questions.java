package io.qpsim.streams.internal.check;

import io.qpsim.streams.internal.ib.IbField;
import io.qpsim.streams.internal.ib.IbOpcode;
import io.qpsim.streams.internal.ib.IbPacket;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The Reads and atomics that one port has sent to another, by PSN. Several QPs may have used the same one. */
final class Questions {
    private final Map<Integer, Map<Long, Integer>> reads = new HashMap<>();
    private final Set<Integer> atomics = new HashSet<>();

    void add(IbPacket request, int number) {
        int psn = request.getInt(IbField.PSN);
        if (request.opcode().isAtomic()) {
            atomics.add(psn);
        } else if (request.opcode().kind() == IbOpcode.Kind.READ_REQUEST) {
            reads.computeIfAbsent(psn, unused -> new LinkedHashMap<>())
                    .putIfAbsent(request.get(IbField.DMA_LENGTH), number);
        }
    }

    boolean hasAtomic(int psn) {
        return atomics.contains(psn);
    }

    /** The lengths that were asked for, each with the first packet that asked. */
    Map<Long, Integer> readsAt(int psn) {
        return reads.getOrDefault(psn, Map.of());
    }
}
