package io.qpsim.scenarios.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Traces, logs, reports and failures all quote events. */
class EventWordingTest {
    /** Two runs share no object, so an identity that reaches the words makes them differ. */
    @Test
    void equalRunsWordTheirEventsAlikeAndShowNoJavaObject() {
        for (Scenario scenario : Suite.SCENARIOS) {
            List<String> first = wordsOf(scenario);

            assertThat(first)
                    .as(Suite.pathOf(scenario))
                    .isEqualTo(wordsOf(scenario))
                    .noneMatch(Fixtures::showsJavaObject);
        }
    }

    private static List<String> wordsOf(Scenario scenario) {
        List<String> words = new ArrayList<>();
        Runner.run(
                scenario,
                scenario.seed(),
                false,
                simulation -> simulation.observe(
                        event -> words.add(event.origin() + " " + event.detail().describe())));
        return words;
    }
}
