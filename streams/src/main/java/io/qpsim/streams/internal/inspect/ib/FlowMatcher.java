package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.inspect.capture.Address;
import io.qpsim.streams.internal.inspect.story.Connections;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the two directions of a connection that was set up out of band. No packet names both of its QPs, so a response
 * is matched by its PSN with a request, and only if no other QP between the same ports could have been meant.
 */
final class FlowMatcher {
    private static final int MOST_PSNS = 1 << 14;
    /** A PSN that this many unpaired QPs have used is given up. */
    private static final int TOO_MANY = 8;

    private record Psn(Address from, Address to, int psn) {}

    private final Connections connections;
    private final Map<Psn, List<Connections.Key>> users = new LinkedHashMap<>();

    FlowMatcher(Connections connections) {
        this.connections = connections;
    }

    void accept(QpFlow flow, IbPacket packet) {
        if (flow.isPaired() || !packet.opcode().service().isReliable()) {
            return;
        }
        Address from = flow.key.from().address();
        Address to = flow.key.to().address();
        int psn = packet.getInt(IbField.PSN);
        if (!packet.opcode().isResponse()) {
            remember(new Psn(from, to, psn), flow.key);
        } else {
            List<Connections.Key> keys = users.get(new Psn(/* from= */ to, /* to= */ from, psn));
            if (keys == null) {
                // A sequence NAK names a PSN that may be in no frame.
                keys = users.get(new Psn(/* from= */ to, /* to= */ from, (psn + 1) & IbPacket.PSN_MASK));
            }
            if (keys != null && prune(keys).size() == 1 && connections.get(keys.get(0)) instanceof QpFlow asker) {
                flow.pairWith(asker);
            }
        }
    }

    private void remember(Psn psn, Connections.Key key) {
        List<Connections.Key> keys = prune(users.computeIfAbsent(psn, unused -> new ArrayList<>(1)));
        if (keys.size() < TOO_MANY && !keys.contains(key)) {
            keys.add(key);
        }
        if (users.size() > MOST_PSNS) {
            users.remove(users.keySet().iterator().next());
        }
    }

    private List<Connections.Key> prune(List<Connections.Key> keys) {
        if (keys.size() < TOO_MANY) {
            keys.removeIf(key -> !(connections.get(key) instanceof QpFlow flow) || flow.isPaired());
        }
        return keys;
    }
}
