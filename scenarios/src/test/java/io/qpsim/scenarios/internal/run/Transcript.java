package io.qpsim.scenarios.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.scenarios.internal.yaml.YamlReader;
import io.qpsim.trace.Event;
import io.qpsim.verbs.HostEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a run that passed shows. Tear-down is left out: it resets and flushes in every run, and no step checks how.
 *
 * @param keys those of the file, such as {@code hosts.server.device.mpa.crc}
 */
record Transcript(Scenario scenario, List<Event> events, List<StepsRun.Ran> steps, Map<String, String> keys) {
    static Transcript of(Scenario scenario, long seed) {
        List<Event> events = new ArrayList<>();
        Result result = Runner.run(scenario, seed, false, simulation -> simulation.observe(events::add));
        // Only a pass shows that each call gave the errno that its step names.
        assertThat(result.failure())
                .as("./qpsim run %s --seed %d", Suite.pathOf(scenario), seed)
                .isEmpty();
        Yaml file = YamlReader.read(scenario.file());
        return new Transcript(
                scenario,
                events.stream().takeWhile(event -> !isTearDown(event)).toList(),
                StepsRun.of(file, result),
                StepsRun.keysOf(file));
    }

    /** Whether the host is simulated. What a raw host does proves nothing about qpsim. */
    boolean isAdapter(String host) {
        return scenario.hosts().stream()
                .anyMatch(plan -> plan.name().equals(host) && plan.profile().isPresent());
    }

    private static boolean isTearDown(Event event) {
        return event.detail() instanceof HostEvent.Called called
                && called.call().equals("tear-down");
    }
}
