package io.qpsim.actors.internal.memory;

import io.qpsim.wire.Bytes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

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

    private byte[] newPage(long number) {
        byte[] page = new byte[(int) Math.min(PAGE, size - number * PAGE)];
        readBackground(number * PAGE, page.length, page, 0);
        return page;
    }

    private void readBackground(long offset, int length, byte[] target, int at) {
        long end = Math.min(offset + length, backgroundLength);
        for (long from = offset; from < end; ) {
            int phase = (int) (from % background.length());
            int run = (int) Math.min(end - from, background.length() - phase);
            background.slice(phase, run).copyTo(target, at + (int) (from - offset));
            from += run;
        }
    }
}
