package io.qpsim.scenarios.internal.explore;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.yaml.YamlReader;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatorBugTest {
    /** A sound scenario, on a simulator that throws under every seventh seed. */
    private record Planted(ScenarioSubject sound, Consumer<Simulation> bug) implements Subject<Planted, Failure> {
        @Override
        public Choices choicesOf(long seed) {
            return sound.choicesOf(seed);
        }

        @Override
        public Outcome<Failure> run(Choices choices, BiConsumer<Simulation, List<Fault.Armed>> attach) {
            return sound.run(
                    choices,
                    choices.seed() % 7 == 0 ? attach.andThen((simulation, chaos) -> bug.accept(simulation)) : attach);
        }

        @Override
        public Object context(Choices choices) {
            return sound.context(choices);
        }

        @Override
        public String likeness(Failure failure) {
            return sound.likeness(failure);
        }

        @Override
        public List<Supplier<Optional<Planted>>> smaller() {
            return List.of();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anExceptionIsAFindWithItsSeedAndTheSearchGoesOn(boolean whileRunning) {
        Path file = Fixtures.example("hello");
        Planted subject = new Planted(
                new ScenarioSubject(new ScenarioReader(Settings.defaults()), file, YamlReader.read(file), false),
                whileRunning
                        ? simulation -> simulation.observe(event -> {
                            if (event.timeNanos() > 0) {
                                fail();
                            }
                        })
                        : simulation -> fail());

        try (SeedRunner runner = new LocalSeedRunner(subject::trial, 2)) {
            Search search = new Search(runner, 1, 30, done -> true, () -> true);

            assertThat(search.runs()).isEqualTo(30);
            assertThat(search.groups()).containsExactly(new Search.Group(7, 4));
            assertThat(new Shrinker<>(subject, 7, search.passingSeed(), () -> true)
                            .failure()
                            .message())
                    .contains("a bug in qpsim", "seed 7", "ArithmeticException: planted");
        }
    }

    private static void fail() {
        throw new ArithmeticException("planted");
    }
}
