package io.qpsim.explore;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scenarios of {@code scenarios/races} force no order, so exploring must find it. */
class RacesTest {
    private static final int RUNS = 80;

    @ParameterizedTest
    @CsvSource({
        "l1-accept-races-close, driver_assertion",
        "l2-peer-dies-in-its-request, MPA_REQ_WAIT with no timer",
        "l3-clients-fill-the-backlog, no_leak broke: hwtid",
        "l4-unlisten-races-connect, no_leak broke: hwtid",
        "l5-one-client-too-many, MPA_REQ_RCVD with no timer",
        "l6-stale-address, connect_answered",
        "l7-reset-at-any-time, no_leak broke: listener"
    })
    void eachBugOfTheCxgb3DriverIsFoundAndStandardHasNone(String name, String symptom) {
        Exploration exploration = Exploration.of(race(name)).runs(RUNS);

        exploration.run().assertPassed();
        assertThat(exploration
                        .profile(Settings.defaults().profile("cxgb3-t3b"))
                        .run()
                        .failures())
                .anyMatch(find -> find.message().contains(symptom));
    }

    @Test
    void aRaceIsFoundByMessageOrderAlone() {
        assertThat(Exploration.of(race("buffer-freed-too-soon"))
                        .runs(RUNS)
                        .run()
                        .failures())
                .hasSize(2)
                .allMatch(find -> find.runs() < RUNS / 2);
    }

    private static Path race(String name) {
        return Fixtures.ROOT.resolve("scenarios/races/" + name + ".yaml");
    }
}
