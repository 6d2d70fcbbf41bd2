package io.qpsim.scenarios.internal.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses, in bounded memory, what to show of a stream of any length: its start, its end, what lies round its first
 * warning and its first errors, and the causes of those.
 */
final class Excerpt {
    static final int START = 2000;
    static final int END = 2000;
    static final int AROUND = 400;

    private static final int RECENT = 4096;
    private static final int MOST_ERROR_WINDOWS = 3;
    private static final int MOST_TRACED = 100;
    private static final int LONGEST_CHAIN = 48;

    /** A row that has not been put into words yet, because most never are. */
    interface Item {
        long id();

        long cause();

        Row.Tone tone();

        boolean isPacket();

        Row toRow();
    }

    /** Packets have their own ring, so that a flood of them does not push out the call that posted them. */
    private final Ring packets = new Ring();

    private final Ring others = new Ring();
    private final NavigableMap<Long, Row> kept = new TreeMap<>();
    private Map<Long, Item> latestError = Map.of();
    private long last;
    private long keepUntil = START;
    private boolean warned;
    private int errorWindows;
    private long errorWindowEnd;
    private int traced;

    /** Ids must rise. */
    void add(Item item) {
        last = item.id();
        (item.isPacket() ? packets : others).add(item);
        Row.Tone tone = item.tone();
        if (tone == Row.Tone.WARNING && !warned) {
            warned = true;
            openWindow(item);
        } else if (tone == Row.Tone.ERROR) {
            onError(item);
        }
        if (last <= keepUntil) {
            keep(item);
        }
    }

    Ladder finish(List<Ladder.Lane> lanes) {
        latestError.values().forEach(this::keep);
        for (Item item : since(last - END)) {
            keep(item);
            if (item.tone() != Row.Tone.PLAIN || item.id() == last) {
                chainOf(item).values().forEach(this::keep);
            }
        }
        return Ladder.of(lanes, List.copyOf(kept.values()), last);
    }

    private void onError(Item error) {
        if (error.id() > errorWindowEnd && errorWindows < MOST_ERROR_WINDOWS) {
            errorWindows++;
            errorWindowEnd = error.id() + AROUND;
            openWindow(error);
        } else if (traced < MOST_TRACED) {
            traced++;
            chainOf(error).values().forEach(this::keep);
        } else {
            latestError = chainOf(error);
        }
    }

    private void openWindow(Item item) {
        since(item.id() - AROUND - 1).forEach(this::keep);
        chainOf(item).values().forEach(this::keep);
        keepUntil = Math.max(keepUntil, item.id() + AROUND);
    }

    /** The item, and those of its causes that are still at hand. */
    private Map<Long, Item> chainOf(Item item) {
        Map<Long, Item> chain = new HashMap<>();
        chain.put(item.id(), item);
        long id = item.cause();
        for (int depth = 0; id != 0 && depth < LONGEST_CHAIN; depth++) {
            Item packet = packets.find(id);
            Item cause = packet != null ? packet : others.find(id);
            if (cause != null) {
                chain.put(id, cause);
                id = cause.cause();
            } else {
                Row row = kept.get(id);
                id = row == null ? 0 : row.cause();
            }
        }
        return chain;
    }

    private List<Item> since(long id) {
        List<Item> items = new ArrayList<>();
        packets.addSince(id, items);
        others.addSince(id, items);
        return items;
    }

    private void keep(Item item) {
        kept.computeIfAbsent(item.id(), id -> item.toRow());
    }

    private static final class Ring {
        private final Item[] items = new Item[RECENT];
        private long count;

        void add(Item item) {
            items[(int) (count++ % RECENT)] = item;
        }

        @Nullable
        Item find(long id) {
            long place = placeOf(id);
            return place < count && at(place).id() == id ? at(place) : null;
        }

        void addSince(long id, List<Item> target) {
            for (long place = placeOf(id + 1); place < count; place++) {
                target.add(at(place));
            }
        }

        /** That of the first item whose id is no lower. */
        private long placeOf(long id) {
            long low = Math.max(0, count - RECENT);
            long high = count;
            while (low < high) {
                long middle = (low + high) / 2;
                if (at(middle).id() < id) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }

        private Item at(long place) {
            return items[(int) (place % RECENT)];
        }
    }
}
