package io.qpsim.scenarios.internal.report;

import io.qpsim.config.Profile;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.trace.Event;
import java.util.function.Consumer;

/** Makes the ladder of a run that it observes from its start. */
public final class RunRecorder implements Consumer<Event> {

    private final Scenario scenario;
    private final Excerpt excerpt = new Excerpt();
    private final EventItem.Maker items;

    public RunRecorder(Scenario scenario) {
        this.scenario = scenario;
        items = new EventItem.Maker(scenario.transport());
    }

    @Override
    public void accept(Event event) {
        excerpt.add(items.next(event));
    }

    public Ladder finish() {
        return excerpt.finish(scenario.hosts().stream()
                .map(host -> new Ladder.Lane(
                        host.name(), host.profile().map(Profile::name).orElse("raw")))
                .toList());
    }
}
