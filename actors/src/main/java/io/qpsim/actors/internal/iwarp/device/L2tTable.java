package io.qpsim.actors.internal.iwarp.device;

import static java.util.Objects.requireNonNull;

import io.qpsim.wire.Ipv4Address;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The next-hop entries, one for each peer that has a connection. Listeners and endpoints share it, so it is a monitor.
 */
public final class L2tTable {
    private record Entry(int index, int users) {}

    private final int size;
    private final Map<Ipv4Address, Entry> entries = new HashMap<>();
    private final BitSet used = new BitSet();

    L2tTable(int size) {
        this.size = size;
    }

    public synchronized OptionalInt take(Ipv4Address peer) {
        Entry entry = entries.getOrDefault(peer, new Entry(used.nextClearBit(1), 0));
        if (entry.index >= size) {
            return OptionalInt.empty();
        }
        used.set(entry.index);
        entries.put(peer, new Entry(entry.index, entry.users + 1));
        return OptionalInt.of(entry.index);
    }

    public synchronized void release(Ipv4Address peer) {
        Entry entry = requireNonNull(entries.remove(peer));
        if (entry.users > 1) {
            entries.put(peer, new Entry(entry.index, entry.users - 1));
        } else {
            used.clear(entry.index);
        }
    }
}
