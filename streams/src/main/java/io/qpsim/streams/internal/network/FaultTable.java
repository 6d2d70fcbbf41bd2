package io.qpsim.streams.internal.network;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.codes.CplStatus;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Field;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The armed faults of a run, with their counts. The link and every adapter consult it, so it is a monitor. */
public final class FaultTable {
    private final long seed;
    private final Map<String, Integer> twins = new HashMap<>();
    private final List<Entry> all = new ArrayList<>();
    private final Watches onLink = new Watches();
    private final Watches atAdapters = new Watches();
    /** Those that an adapter asks for, because no packet triggers them. */
    private final List<Entry> untriggered = new ArrayList<>();

    private int resets;
    /** Lets a run with no armed fault skip the lock. */
    private final AtomicInteger armed = new AtomicInteger();

    public FaultTable(long seed) {
        this.seed = seed;
    }

    /** One armed fault. */
    public final class Entry implements Fault.Armed {
        private final int number = all.size();
        private final Fault fault;
        private final Dice dice;
        private final @Nullable Trigger trigger;
        private LongSupplier matches = () -> 0;
        private long hits;
        private boolean optional;

        private Entry(Fault fault, Dice dice) {
            this.fault = fault;
            this.dice = dice;
            trigger = triggerOf(fault).orElse(null);
            optional = trigger != null && trigger.chance() < 1;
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
                return matches.getAsLong();
            }
        }

        @Override
        public Optional<String> shortfall() {
            List<Long> nth = trigger == null ? List.of() : trigger.nth();
            long seen = matches();
            String count = trigger == null ? "" : " (matching packets that it could act on: " + seen + ")";
            return hits() == 0
                    ? Optional.of("never fired" + count)
                    : nth.stream()
                            .filter(match -> match > seen)
                            .findFirst()
                            .map(match -> "never reached nth " + match + count);
        }

        @Override
        public Fault.Armed optional() {
            synchronized (FaultTable.this) {
                optional = true;
                return this;
            }
        }

        /** Counts the hit of a fault that comes at a time. */
        public void fire() {
            synchronized (FaultTable.this) {
                hits++;
            }
        }
    }

    /** The faults that count the same packets. Only those that are due at a packet cost it anything. */
    private final class Watch {
        final Fault sample;
        final PacketPattern pattern;
        final List<Entry> always = new ArrayList<>(0);
        final Map<Long, List<Entry>> byMatch = new HashMap<>(2);
        Runnable forget = () -> {};
        long matches;

        Watch(Fault sample, PacketPattern pattern) {
            this.sample = sample;
            this.pattern = pattern;
        }

        void add(Entry entry, List<Long> nth) {
            long before = matches;
            long most = nth.isEmpty() ? Long.MAX_VALUE : nth.get(nth.size() - 1);
            entry.matches = () -> Math.min(matches - before, most);
            if (nth.isEmpty()) {
                always.add(entry);
            }
            nth.forEach(match -> byMatch.computeIfAbsent(before + match, unused -> new ArrayList<>(1))
                    .add(entry));
        }

        void count(List<Entry> hitting) {
            List<Entry> due = requireNonNullElse(byMatch.remove(++matches), List.of());
            always.forEach(entry -> hit(entry, hitting));
            for (Entry entry : due) {
                hit(entry, hitting);
                List<Long> nth = requireNonNull(entry.trigger).nth();
                if (entry.matches() == nth.get(nth.size() - 1)) {
                    countArmed(entry.fault, -1);
                }
            }
            if (always.isEmpty() && byMatch.isEmpty()) {
                forget.run();
            }
        }

        private void hit(Entry entry, List<Entry> hitting) {
            if (entry.dice.chance(requireNonNull(entry.trigger).chance())) {
                entry.hits++;
                hitting.add(entry);
            }
        }
    }

    private final class Watches {
        final Map<List<Object>, Watch> byLikeness = new HashMap<>();
        final PatternIndex<Watch> index = new PatternIndex<>();

        void add(Entry entry, Trigger trigger) {
            byLikeness
                    .computeIfAbsent(
                            List.of(
                                    trigger.pattern().toString(),
                                    trigger.pattern().fields(),
                                    whatItNeeds(entry.fault)),
                            likeness -> {
                                Watch watch = new Watch(entry.fault, trigger.pattern());
                                Runnable unindex = index.add(watch.pattern, watch);
                                watch.forget = () -> {
                                    byLikeness.remove(likeness);
                                    unindex.run();
                                };
                                return watch;
                            })
                    .add(entry, trigger.nth());
        }

        /** In the order in which they were armed. */
        <F extends Fault> List<F> hitting(Packet packet, Class<F> kind, Predicate<F> canAct) {
            List<Entry> hitting = new ArrayList<>(0);
            for (Watch watch : index.candidates(packet)) {
                if (watch.pattern.matches(packet) && canAct.test(kind.cast(watch.sample))) {
                    watch.count(hitting);
                }
            }
            return hitting.isEmpty()
                    ? List.of()
                    : hitting.stream()
                            .sorted(comparingInt(entry -> entry.number))
                            .map(entry -> kind.cast(entry.fault))
                            .toList();
        }
    }

    public synchronized Entry arm(Fault fault) {
        // Dice are keyed by the fault's own text, not its place, so removing one fault leaves the others' choices.
        String name = FaultNames.of(fault);
        Entry entry = new Entry(fault, new Dice(seed, name + twins.merge(name, 1, Integer::sum)));
        all.add(entry);
        if (entry.trigger != null) {
            (fault instanceof Fault.OnLink ? onLink : atAdapters).add(entry, entry.trigger);
            countArmed(fault, 1);
        } else if (fault instanceof Fault.AdapterEvent || fault instanceof Fault.CplError) {
            untriggered.add(entry);
            countArmed(fault, 1);
        }
        return entry;
    }

    public boolean isEmpty() {
        return armed.get() == 0;
    }

    /** The first fault that had to fire and has not, with what it has yet to do. */
    public synchronized Optional<String> unfired() {
        return all.stream()
                .filter(entry -> !entry.optional)
                .flatMap(entry -> entry.shortfall().map(left -> FaultNames.of(entry.fault) + " " + left).stream())
                .findFirst();
    }

    /** What triggers a fault, if packets do. */
    public static Optional<Trigger> triggerOf(Fault fault) {
        if (fault instanceof Fault.AdapterEvent event) {
            return event.trigger();
        }
        return fault instanceof Fault.OnLink link ? Optional.of(link.trigger()) : Optional.empty();
    }

    /** The faults that hit a packet as it leaves its sender. */
    synchronized List<Fault.OnLink> hitting(WirePacket packet) {
        return onLink.hitting(packet, Fault.OnLink.class, fault -> canAct(fault, packet));
    }

    /** Those that ask for a mark, and so hit a packet only as a switch sets it. */
    synchronized List<Fault.OnLink> hittingMarked(WirePacket packet) {
        return onLink.hitting(
                packet,
                Fault.OnLink.class,
                fault -> fault.trigger().pattern().fields().containsKey(Field.ECN) && canAct(fault, packet));
    }

    synchronized boolean hasReset() {
        return resets > 0;
    }

    /** The event that the receiving adapter raises in place of handling this FPDU. */
    public synchronized Optional<Fault.AdapterEvent> adapterEvent(Packet packet) {
        return atAdapters
                .hitting(packet, Fault.AdapterEvent.class, fault -> fault.host().equals(packet.to()))
                .stream()
                .findFirst();
    }

    /** Takes an event that waits for no packet. */
    public Optional<Fault.AdapterEvent> takeAdapterEvent(String host) {
        return take(Fault.AdapterEvent.class, fault -> fault.host().equals(host));
    }

    /** Takes the status that this host's next message of this name must have. */
    public Optional<CplStatus> takeCplStatus(String host, String message) {
        return take(
                        Fault.CplError.class,
                        fault -> fault.host().equals(host) && fault.message().equals(message))
                .map(Fault.CplError::status);
    }

    private synchronized <F extends Fault> Optional<F> take(Class<F> kind, Predicate<F> wanted) {
        for (Entry entry : untriggered) {
            if (kind.isInstance(entry.fault) && wanted.test(kind.cast(entry.fault))) {
                entry.hits++;
                untriggered.remove(entry);
                countArmed(entry.fault, -1);
                return Optional.of(kind.cast(entry.fault));
            }
        }
        return Optional.empty();
    }

    private void countArmed(Fault fault, int change) {
        armed.addAndGet(change);
        resets += fault instanceof Fault.Reset ? change : 0;
    }

    private static boolean canAct(Fault.OnLink fault, WirePacket packet) {
        if (fault instanceof Fault.Rewrite rewrite) {
            return packet.rewritten(rewrite.set()).isPresent();
        }
        if (fault instanceof Fault.Reset) {
            return !(packet instanceof PausePacket || packet instanceof MarkedPacket);
        }
        return !(fault instanceof Fault.Corrupt) || packet.corrupted().isPresent();
    }

    /** Faults with one pattern and the same text here can act on the same packets. */
    private static String whatItNeeds(Fault fault) {
        if (fault instanceof Fault.Rewrite rewrite) {
            return rewrite.set().names() + " "
                    + rewrite.set().get(Field.PAYLOAD).map(Bytes::length);
        }
        if (fault instanceof Fault.AdapterEvent event) {
            return event.host();
        }
        return fault instanceof Fault.Corrupt ? "a CRC" : fault instanceof Fault.Reset ? "a segment" : "";
    }
}
