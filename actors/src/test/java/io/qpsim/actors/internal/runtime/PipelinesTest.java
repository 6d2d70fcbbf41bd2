package io.qpsim.actors.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import io.qpsim.config.Settings;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.port.PortPipeline;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Simulation;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Streams outlive their runs, and must carry nothing from one to the next. */
class PipelinesTest {
    private record Passing(Consumer<String> outlet) implements PortPipeline.Stages<String, String, String> {
        @Override
        public String frame(String input) {
            return input;
        }

        @Override
        public String drive(String input, EventId cause) {
            return input;
        }

        @Override
        public List<String> deframe(String received) {
            return List.of(received);
        }

        @Override
        public boolean isFault(String train) {
            return false;
        }

        @Override
        public void toTerminator(String faults) {
            outlet.accept(faults);
        }

        @Override
        public void toQp(String train) {
            outlet.accept(train);
        }
    }

    @Test
    void aNewStreamStartsOutOfTheSightOfTheSeed() {
        CountingHome home = new CountingHome();
        Run run = newRun(home);
        // That is more than are ever kept.
        List<Recipient<String>> ports = IntStream.range(0, 40)
                .mapToObj(port -> run.pipe(new Passing(train -> {})))
                .toList();
        assertThat(home.messages).isZero();

        ports.forEach(port -> port.tell("a train", EventId.NONE));
        run.control().untilHalted(() -> false);
        assertThat(home.messages).isEqualTo(40);
        run.close();
    }

    @Test
    void aStreamWhoseStageHasThrownServesNoLaterRun() {
        Run broken = newRun(Home.own());
        for (int port = 0; port < 20; port++) {
            broken.pipe(new Passing(input -> {
                        throw new IllegalStateException(input);
                    }))
                    .tell("a bug", EventId.NONE);
        }
        broken.control().untilHalted(() -> false);
        assertThat(broken.control().bug().orElseThrow()).hasMessage("a bug");
        broken.close();

        Run next = newRunIn(broken);
        List<String> passed = new ArrayList<>();
        for (int port = 0; port < 20; port++) {
            next.pipe(new Passing(passed::add)).tell("a train", EventId.NONE);
        }
        next.control().untilHalted(() -> false);
        next.close();
        assertThat(passed).hasSize(20);
    }

    @Test
    void anIdleStreamDoesNotKeepItsLastRunAlive() {
        WeakReference<Run> closed = new WeakReference<>(runThatUsedAStream());
        System.gc();
        assertThat(closed.get()).isNull();
    }

    private static Run runThatUsedAStream() {
        Run run = newRun(Home.own());
        run.pipe(new Passing(label -> run.signals().raise(label))).tell("passed", EventId.NONE);
        run.control().untilHalted(() -> false);
        run.close();
        assertThat(run.signals().isRaised("passed")).isTrue();
        return run;
    }

    /** Takes idle systems until it has the one that the earlier run gave back. */
    private static Run newRunIn(Run earlier) {
        Run run = newRun(Home.own());
        if (run.home.equals(earlier.home)) {
            return run;
        }
        run.close();
        return newRunIn(earlier);
    }

    private static Run newRun(Home home) {
        return new Run(
                new Run.Options(
                        1,
                        Settings.defaults().link(),
                        Optional.empty(),
                        Transport.IWARP,
                        Duration.ofSeconds(1),
                        Run.Mode.DETERMINISTIC,
                        Simulation.Strategy.UNIFORM,
                        Duration.ZERO,
                        Duration.ZERO),
                home);
    }
}
