package io.qpsim.streams.internal.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.model.Clock;
import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ArrivalsTest implements Clock {
    private static final long FRAME_NANOS = 100;
    private static final long NEVER = Long.MAX_VALUE;

    private final SortedMap<Long, Integer> trains = new TreeMap<>();
    private final Arrivals arrivals = new Arrivals(this, train -> trains.put(now(), train.size()));
    private Runnable onDeadline;
    private long deadline = NEVER;
    private long now;

    @Test
    void aShortBurstArrivesOneByOne() {
        assertThat(trainsOf(30, FRAME_NANOS, 30).values()).hasSize(30).containsOnly(1);
    }

    @Test
    void aSlowLinkNeverHoldsAFrame() {
        assertThat(trainsOf(200, 1500, 200).values()).hasSize(200).containsOnly(1);
    }

    @Test
    void aLongBurstComesInTrainsAndNoMessageEndsLate() {
        trainsOf(300, FRAME_NANOS, 100);

        assertThat(trains).containsKeys(100 * FRAME_NANOS, 200 * FRAME_NANOS, 300 * FRAME_NANOS);
        assertThat(Collections.max(trains.values())).isEqualTo(41);
        assertThat(trains.values().stream().mapToInt(size -> size).sum()).isEqualTo(300);
    }

    /** The size of each train, by when it was handed over. */
    private SortedMap<Long, Integer> trainsOf(int frames, long gap, int framesOfAMessage) {
        for (int i = 1; i <= frames; i++) {
            arrivals.add(new Frame(Bytes.EMPTY, EventId.NONE), i * gap, i % framesOfAMessage == 0);
        }
        while (deadline != NEVER) {
            now = deadline;
            deadline = NEVER;
            onDeadline.run();
        }
        return trains;
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public Timer timer(Runnable action) {
        onDeadline = action;
        return new Timer() {
            @Override
            public void startAt(long time) {
                deadline = time;
            }

            @Override
            public void stop() {
                deadline = NEVER;
            }
        };
    }
}
