package io.qpsim.actors.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.model.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class VirtualClockTest {
    private final VirtualClock clock = new VirtualClock();
    private final List<String> fired = new ArrayList<>();

    @Property(tries = 200, seed = "1")
    void timersFireByDeadlineAndThenInTheOrderOfTheirLastStart(@ForAll long seed) {
        fired.clear();
        Random random = new Random(seed);
        List<Clock.Timer> timers =
                IntStream.range(0, 30).mapToObj(id -> timer("t" + id)).toList();
        Map<Integer, Long> running = new LinkedHashMap<>();
        for (int i = 0; i < 100; i++) {
            int id = random.nextInt(timers.size());
            running.remove(id);
            if (random.nextInt(3) == 0) {
                timers.get(id).stop();
            } else {
                running.put(id, clock.now() + random.nextInt(12));
                timers.get(id).startAt(running.get(id));
            }
        }

        runOut();

        assertThat(fired)
                .isEqualTo(running.entrySet().stream()
                        .sorted(Map.Entry.comparingByValue())
                        .map(timer -> "t" + timer.getKey() + " at " + timer.getValue())
                        .toList());
    }

    @Test
    void aDeadlineThatHasPassedMeansNowAndWaitsItsTurn() {
        clock.timer(() -> timer("late").startAt(3)).startAt(10);
        timer("due").startAt(10);

        runOut();

        assertThat(fired).containsExactly("due at 10", "late at 10");
    }

    @Test
    void aTimerCanStopAnotherOfTheSameInstant() {
        Clock.Timer second = timer("second");
        clock.timer(second::stop).startAt(5);
        second.startAt(5);

        runOut();

        assertThat(fired).isEmpty();
    }

    private Clock.Timer timer(String name) {
        return clock.timer(() -> fired.add(name + " at " + clock.now()));
    }

    private void runOut() {
        while (clock.nextDeadline() != VirtualClock.NEVER) {
            clock.fireInstant(clock.nextDeadline());
        }
    }
}
