package io.qpsim.streams.internal.model;

import io.qpsim.trace.Timeline;
import java.util.Arrays;
import java.util.List;

/** Gathers a timeline in fixed memory: when time outgrows it, its intervals double. Times must not fall. */
public final class TimelineBuilder {
    private static final int INTERVALS = 256;
    private static final int FIRST_SHIFT = 10;

    private static final Timeline NONE = new Timeline(0, 1L << FIRST_SHIFT, List.of());

    private final boolean isLevel;
    private long[] values = {};
    private long start;
    private int shift = FIRST_SHIFT;
    private int last;
    private long level;

    private TimelineBuilder(boolean isLevel) {
        this.isLevel = isLevel;
    }

    /** Each interval has the sum of what was added in it. */
    public static TimelineBuilder ofSums() {
        return new TimelineBuilder(false);
    }

    /** What is added holds until the next, and each interval has its peak. */
    public static TimelineBuilder ofPeaks() {
        return new TimelineBuilder(true);
    }

    public void add(long now, long value) {
        if (values.length == 0) {
            if (value == 0) {
                return;
            }
            values = new long[INTERVALS];
            start = now;
        }
        while ((now - start) >> shift >= INTERVALS) {
            for (int i = 0; i < INTERVALS; i++) {
                values[i] = i < INTERVALS / 2 ? merge(values[2 * i], values[2 * i + 1]) : 0;
            }
            shift++;
            last /= 2;
        }
        while (last < (now - start) >> shift) {
            values[++last] = level;
        }
        values[last] = merge(values[last], value);
        level = isLevel ? value : 0;
    }

    public Timeline build() {
        return values.length == 0
                ? NONE
                : new Timeline(
                        start,
                        1L << shift,
                        Arrays.stream(values).limit(last + 1L).boxed().toList());
    }

    private long merge(long one, long other) {
        return isLevel ? Math.max(one, other) : one + other;
    }
}
