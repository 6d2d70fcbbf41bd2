package io.qpsim.actors.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import io.qpsim.config.Settings;
import io.qpsim.streams.internal.model.Clock.Timer;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Ipv4Address;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimActorTest {
    /** Both expiries are in the mailbox before either is handled. */
    @ParameterizedTest
    @Tag("G1")
    @CsvSource({"false, ''", "true, 20"})
    void aQueuedExpiryIsVoidOnceItsTimerHasBeenStoppedOrRestarted(boolean restart, String firesAt) {
        Run run = new Run(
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
                Home.own());
        StringBuilder fired = new StringBuilder();
        run.spawn(new SimActor<String>(run.attach("host", new Ipv4Address(1))) {
            @Override
            protected void start() {
                Timer overtaken = timer(() -> fired.append(now()));
                timer(restart ? () -> overtaken.startAt(20) : overtaken::stop).startAt(10);
                overtaken.startAt(10);
            }

            @Override
            protected void handle(String message) {}
        });

        Simulation.Outcome outcome = run.control().untilHalted(() -> false);
        run.close();

        assertThat(outcome).isEqualTo(Simulation.Outcome.IDLE);
        assertThat(fired).hasToString(firesAt);
    }
}
