package io.qpsim.actors.internal.memory;

import io.qpsim.wire.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Memory of our own. A page exists only once it has been written; until then it reads as the background. */
final class Pages implements AddressSpace {
    private static final int PAGE = 1 << 14;

    private final long base;

    private final long size;
    private final Map<Long, byte[]> written = new HashMap<>(2);
    private Bytes background = Bytes.EMPTY;
    private long backgroundLength;

    /** The page that was written last, which is mostly the next to be written too. */
    private byte @Nullable [] latest;

    private long latestNumber;

    Pages(long base, long size) {
        this.base = base;
        this.size = size;
    }

    @Override
    public void fill(long address, long length, Bytes unit, long filled) {
        if (length < size) {
            AddressSpace.super.fill(address, length, unit, filled);
            return;
        }
        written.clear();
        latest = null;
        background = unit;
        backgroundLength = unit.isEmpty() ? 0 : filled;
    }

    @Override
    public void read(long address, int length, byte[] target, int at) {
        long offset = address - base;
        for (int done = 0; done < length; ) {
            long from = offset + done;
            int run = (int) Math.min(length - done, PAGE - from % PAGE);
            byte[] page = written.isEmpty() ? null : written.get(from / PAGE);
            if (page == null) {
                readBackground(from, run, target, at + done);
            } else {
                System.arraycopy(page, (int) (from % PAGE), target, at + done, run);
            }
            done += run;
        }
    }

    @Override
    public void write(long address, Bytes bytes) {
        long offset = address - base;
        for (int done = 0; done < bytes.length(); ) {
            long to = offset + done;
            int run = (int) Math.min(bytes.length() - done, PAGE - to % PAGE);
            bytes.slice(done, run).copyTo(pageToWrite(to / PAGE), (int) (to % PAGE));
            done += run;
        }
    }

    /** Its time grows with what has been written, and not with the length. */
    @Override
    public long mismatch(long address, Bytes unit, long length) {
        long offset = address - base;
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
            int first = mismatch(base + from, Math.toIntExact(Math.min(to - from, enough)), unit, from - offset);
            if (first >= 0) {
                return from - offset + first;
            }
            from = to;
        }
        return -1;
    }

    private byte[] pageToWrite(long number) {
        if (latest == null || number != latestNumber) {
            latest = written.computeIfAbsent(number, this::newPage);
            latestNumber = number;
        }
        return latest;
    }

    private byte[] newPage(long number) {
        byte[] page = new byte[(int) Math.min(PAGE, size - number * PAGE)];
        readBackground(number * PAGE, page.length, page, 0);
        return page;
    }

    private void readBackground(long offset, int length, byte[] target, int at) {
        AddressSpace.repeat(
                background, offset, (int) Math.max(0, Math.min(length, backgroundLength - offset)), target, at);
    }
}
