package io.qpsim.actors.internal.process;

import io.qpsim.wire.Bytes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.TreeMap;

/** Copies of the buffers that requests are outstanding on, by which a program's stores to them show. */
final class Shadows {
    private static final int MOST_OF_A_SOURCE = 1 << 20;
    /** It is compared before each packet that lands in it. */
    private static final int MOST_OF_A_SINK = 1 << 12;

    private static final long MOST_IN_ALL = 64 << 20;

    /** Benchmarks post one buffer again and again. A change that lasts is seen all the same, at the latest with the last request. */
    private static final int RELEASES_PER_COMPARISON = 64;

    /** Gives zeros for what is not mapped. */
    interface Reader {
        byte[] read(long address, int length);
    }

    private static final class Shadow {
        final byte[] bytes;
        int requests;
        long releases;
        long comparedInTurn;
        boolean hasChanged;

        Shadow(byte[] bytes, long turn) {
            this.bytes = bytes;
            comparedInTurn = turn;
        }
    }

    private record Range(long address, long length) {}

    private final Reader memory;
    private final TreeMap<Range, Shadow> byRange =
            new TreeMap<>(Comparator.comparingLong(Range::address).thenComparingLong(Range::length));
    private int longest;
    private long size;
    private long turn;
    /** One change is finding enough. */
    private boolean isDone;

    Shadows(Reader memory) {
        this.memory = memory;
    }

    /** The program runs, and may change anything. */
    void onTurn() {
        turn++;
    }

    void watch(long address, long length, boolean isFilled) {
        Range range = new Range(address, length);
        Shadow shadow = byRange.get(range);
        if (shadow == null && !isDone && size < MOST_IN_ALL) {
            shadow = new Shadow(
                    memory.read(address, (int) Math.min(length, isFilled ? MOST_OF_A_SINK : MOST_OF_A_SOURCE)), turn);
            byRange.put(range, shadow);
            size += shadow.bytes.length;
            longest = Math.max(longest, shadow.bytes.length);
        }
        if (shadow != null) {
            shadow.requests++;
        }
    }

    boolean release(long address, long length) {
        Range range = new Range(address, length);
        Shadow shadow = byRange.get(range);
        if (shadow == null) {
            return false;
        }
        if (shadow.requests == 1 || ++shadow.releases % RELEASES_PER_COMPARISON == 0) {
            compare(address, shadow);
        }
        if (shadow.hasChanged) {
            stop();
        } else if (--shadow.requests == 0) {
            byRange.remove(range);
            size -= shadow.bytes.length;
        }
        return shadow.hasChanged;
    }

    /** What the adapter writes is no change of the program's, and would hide one. */
    void beforeWrite(long address, Bytes bytes) {
        if (byRange.isEmpty()) {
            return;
        }
        byRange.subMap(new Range(address - longest, 0), new Range(address + bytes.length(), 0))
                .forEach((range, shadow) -> {
                    long from = Math.max(address, range.address);
                    int count = (int) (Math.min(address + bytes.length(), range.address + shadow.bytes.length) - from);
                    if (count > 0) {
                        compare(range.address, shadow);
                        System.arraycopy(
                                bytes.slice((int) (from - address), count).toArray(),
                                0,
                                shadow.bytes,
                                (int) (from - range.address),
                                count);
                    }
                });
    }

    void stop() {
        isDone = true;
        byRange.clear();
    }

    private void compare(long address, Shadow shadow) {
        if (shadow.comparedInTurn != turn) {
            shadow.comparedInTurn = turn;
            shadow.hasChanged |= !Arrays.equals(shadow.bytes, memory.read(address, shadow.bytes.length));
        }
    }
}
