package io.qpsim.streams.internal.inspect.story;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The connections that are being followed. Together they keep to a budget of memory: past it they first give up what
 * they can spare, and then those that have been idle longest are told as they stand and forgotten.
 */
public final class Connections {
    private static final long BUDGET = 96 << 20;

    /** Each frame looks one up, and a record's own methods are slow until the JIT compiler has got to them. */
    public record Key(End from, End to) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Key that && from.equals(that.from) && to.equals(that.to);
        }

        @Override
        public int hashCode() {
            return 65599 * from.hashCode() + to.hashCode();
        }
    }

    /** A TCP connection, or the packets to one QP. */
    public abstract static class Followed {
        public final Key key;
        public final int firstFrame;
        private long weighed;

        public Followed(Key key, int firstFrame) {
            this.key = key;
            this.firstFrame = firstFrame;
        }

        /** About how many bytes of memory it takes. */
        public abstract long weight();

        /** Stops waiting for missing data, and drops most of its history. */
        public abstract void lighten();

        /** Hands in its story. {@code early} says that the capture goes on, and may have more of it. */
        public abstract void finish(boolean early);
    }

    private final Map<Key, Followed> idlestFirst = new LinkedHashMap<>(16, 0.75f, true);
    private long weight;

    @Nullable
    public Followed get(Key key) {
        return idlestFirst.get(key);
    }

    /** Ends the one that had its key before. */
    public void add(Followed followed) {
        Followed old = idlestFirst.get(followed.key);
        if (old != null) {
            end(old, false);
        }
        idlestFirst.put(followed.key, followed);
        weigh(followed);
    }

    /** Call it after each change. */
    public void weigh(Followed followed) {
        long now = followed.weight();
        weight += now - followed.weighed;
        followed.weighed = now;
    }

    /** Returns whether it was there. */
    public boolean remove(Followed followed) {
        boolean present = idlestFirst.remove(followed.key, followed);
        weight -= present ? followed.weighed : 0;
        return present;
    }

    public void keepToBudget() {
        if (weight <= BUDGET) {
            return;
        }
        // It frees a quarter of the budget at once, so that these passes are rare.
        long goal = BUDGET * 3 / 4;
        List<Followed> all = List.copyOf(idlestFirst.values());
        for (int i = 0; i < all.size() && weight > goal; i++) {
            all.get(i).lighten();
            weigh(all.get(i));
        }
        for (int i = 0; i < all.size() && weight > goal; i++) {
            end(all.get(i), true);
        }
    }

    public void finishAll() {
        idlestFirst.values().stream()
                .sorted(Comparator.comparingInt(followed -> followed.firstFrame))
                .toList()
                .forEach(followed -> end(followed, false));
    }

    private void end(Followed followed, boolean early) {
        if (remove(followed)) {
            followed.finish(early);
        }
    }
}
