package io.qpsim.streams.internal.link;

import io.qpsim.codes.CplStatus;
import io.qpsim.streams.internal.run.Dice;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Packet;
import io.qpsim.wire.Trigger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The armed faults of a run, with their counts. The link and every adapter consult it, so it is a monitor. */
public final class FaultTable {
    private final long seed;
    private final Map<String, Integer> twins = new HashMap<>();
    private final List<Entry> armed = new ArrayList<>();
    /** Lets a run with no armed fault skip the lock. */
    private volatile boolean any;

    public FaultTable(long seed) {
        this.seed = seed;
    }

    /** One armed fault. */
    public final class Entry implements Fault.Armed {
        private final Fault fault;
        private final Dice dice;
        private long matches;
        private long hits;

        private Entry(Fault fault, Dice dice) {
            this.fault = fault;
            this.dice = dice;
        }

        @Override
        public long hits() {
            synchronized (FaultTable.this) {
                return hits;
            }
        }

        @Override
        public long matches() {
            synchronized (FaultTable.this) {
                return matches;
            }
        }

        /** Counts a hit of a fault that has no pattern, and disarms it. */
        public void fire() {
            synchronized (FaultTable.this) {
                hits++;
                disarm(this);
            }
        }

        private boolean isHitBy(Trigger trigger) {
            matches++;
            List<Long> nth = trigger.nth();
            if (!nth.isEmpty() && matches == nth.get(nth.size() - 1)) {
                disarm(this);
            }
            boolean hit =
                    (nth.isEmpty() || Collections.binarySearch(nth, matches) >= 0) && dice.chance(trigger.chance());
            hits += hit ? 1 : 0;
            return hit;
        }
    }

    public synchronized Entry arm(Fault fault) {
        // Dice are keyed by the fault's own text and not by its place, so removing one fault leaves the others'
        // choices.
        String name = fault.toString();
        Entry entry = new Entry(fault, new Dice(seed, name + twins.merge(name, 1, Integer::sum)));
        if (!(fault instanceof Fault.Outage)) {
            armed.add(entry);
            any = true;
        }
        return entry;
    }

    public boolean isEmpty() {
        return !any;
    }

    /** The faults that hit a packet as it leaves its sender. */
    synchronized List<Fault.OnLink> hitting(WirePacket packet) {
        List<Fault.OnLink> hitting = new ArrayList<>();
        for (Entry entry : List.copyOf(armed)) {
            if (entry.fault instanceof Fault.OnLink fault
                    && fault.trigger().pattern().matches(packet)
                    && canAct(fault, packet)
                    && entry.isHitBy(fault.trigger())) {
                hitting.add(fault);
            }
        }
        return hitting;
    }

    synchronized boolean hasReset() {
        return armed.stream().anyMatch(entry -> entry.fault instanceof Fault.Reset);
    }

    /** The event that the receiving adapter raises in place of handling this FPDU. */
    public synchronized Optional<Fault.AdapterEvent> adapterEvent(Packet packet) {
        Fault.AdapterEvent first = null;
        for (Entry entry : List.copyOf(armed)) {
            if (entry.fault instanceof Fault.AdapterEvent fault
                    && fault.host().equals(packet.to())
                    && fault.trigger()
                            .filter(trigger -> trigger.pattern().matches(packet) && entry.isHitBy(trigger))
                            .isPresent()
                    && first == null) {
                first = fault;
            }
        }
        return Optional.ofNullable(first);
    }

    /** Takes an event that waits for no packet. */
    public Optional<Fault.AdapterEvent> takeAdapterEvent(String host) {
        return take(
                Fault.AdapterEvent.class,
                fault -> fault.host().equals(host) && fault.trigger().isEmpty());
    }

    /** Takes the status that this host's next message of this name must have. */
    public Optional<CplStatus> takeCplStatus(String host, String message) {
        return take(
                        Fault.CplError.class,
                        fault -> fault.host().equals(host) && fault.message().equals(message))
                .map(Fault.CplError::status);
    }

    private synchronized <F extends Fault> Optional<F> take(Class<F> kind, Predicate<F> wanted) {
        for (Entry entry : armed) {
            if (kind.isInstance(entry.fault) && wanted.test(kind.cast(entry.fault))) {
                entry.fire();
                return Optional.of(kind.cast(entry.fault));
            }
        }
        return Optional.empty();
    }

    private void disarm(Entry entry) {
        armed.remove(entry);
        any = !armed.isEmpty();
    }

    private static boolean canAct(Fault.OnLink fault, WirePacket packet) {
        if (fault instanceof Fault.Rewrite rewrite) {
            return packet.rewritten(rewrite.set()).isPresent();
        }
        return !(fault instanceof Fault.Corrupt) || packet.corrupted().isPresent();
    }
}
