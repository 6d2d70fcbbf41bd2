package io.qpsim.actors.internal.memory;

import io.qpsim.wire.Bytes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.LongStream;

/** The bytes of one region. A page exists only once it has been written; until then it reads as the background. */
public final class Pages {
    private static final int PAGE = 1 << 14;

    private final long size;
    private final Map<Long, byte[]> written = new HashMap<>(2);
    private Bytes background = Bytes.EMPTY;
    private long backgroundLength;

    Pages(long size) {
        this.size = size;
    }

    public long size() {
        return size;
    }

    void fill(Bytes unit, long length) {
        Objects.checkFromIndexSize(0, length, size);
        written.clear();
        background = unit;
        backgroundLength = unit.isEmpty() ? 0 : length;
    }

    /** The target holds zeros. */
    void read(long offset, int length, byte[] target, int at) {
        Objects.checkFromIndexSize(offset, length, size);
        for (int done = 0; done < length; ) {
            long from = offset + done;
            int run = (int) Math.min(length - done, PAGE - from % PAGE);
            byte[] page = written.get(from / PAGE);
            if (page == null) {
                readBackground(from, run, target, at + done);
            } else {
                System.arraycopy(page, (int) (from % PAGE), target, at + done, run);
            }
            done += run;
        }
    }

    void write(long offset, Bytes bytes) {
        Objects.checkFromIndexSize(offset, bytes.length(), size);
        for (int done = 0; done < bytes.length(); ) {
            long to = offset + done;
            int run = (int) Math.min(bytes.length() - done, PAGE - to % PAGE);
            bytes.slice(done, run).copyTo(written.computeIfAbsent(to / PAGE, this::newPage), (int) (to % PAGE));
            done += run;
        }
    }

    /** How far from {@code offset} the bytes first differ from {@code unit} over and over; or -1. */
    long mismatch(long offset, Bytes unit, long length) {
        Objects.checkFromIndexSize(offset, length, size);
        if (unit.isEmpty() && length > 0) {
            throw new IllegalArgumentException("the unit is empty; give at least one byte");
        }
        long end = offset + length;
        // Each stretch between two of these is within a written page, or else repeats the background or zero.
        TreeSet<Long> edges = new TreeSet<>(List.of(backgroundLength, end));
        // A short range of a well-used region is cheaper to walk than the list of its pages.
        LongStream pages = length / PAGE < written.size()
                ? LongStream.rangeClosed(offset / PAGE, end / PAGE)
                : written.keySet().stream().mapToLong(Long::longValue);
        pages.forEach(page -> edges.addAll(List.of(page * PAGE, (page + 1) * PAGE)));
        // Two repeating sequences that agree for the sum of their periods agree for good (Fine and Wilf).
        long enough = Math.max(PAGE, (long) unit.length() + background.length());
        long from = offset;
        for (long to : edges.subSet(offset, false, end, true)) {
            byte[] found = new byte[Math.toIntExact(Math.min(to - from, enough))];
            byte[] wanted = new byte[found.length];
            read(from, found.length, found, 0);
            repeat(unit, from - offset, wanted.length, wanted, 0);
            int first = Arrays.mismatch(found, wanted);
            if (first >= 0) {
                return from - offset + first;
            }
            from = to;
        }
        return -1;
    }

    private byte[] newPage(long number) {
        byte[] page = new byte[(int) Math.min(PAGE, size - number * PAGE)];
        readBackground(number * PAGE, page.length, page, 0);
        return page;
    }

    private void readBackground(long offset, int length, byte[] target, int at) {
        repeat(background, offset, (int) Math.max(0, Math.min(length, backgroundLength - offset)), target, at);
    }

    /** Copies a part of {@code unit} over and over. */
    private static void repeat(Bytes unit, long offset, int length, byte[] target, int at) {
        for (int done = 0; done < length; ) {
            int phase = (int) ((offset + done) % unit.length());
            int run = Math.min(length - done, unit.length() - phase);
            unit.slice(phase, run).copyTo(target, at + done);
            done += run;
        }
    }
}
