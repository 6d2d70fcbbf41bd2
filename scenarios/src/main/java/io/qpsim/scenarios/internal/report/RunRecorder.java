package io.qpsim.scenarios.internal.report;

import io.qpsim.config.Profile;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.trace.Event;
import io.qpsim.verbs.HostEvent;
import java.util.function.Consumer;

/** Makes the ladder of a run that it observes from its start. */
public final class RunRecorder implements Consumer<Event> {
    static final HostEvent.Called TEAR_DOWN = new HostEvent.Called("tear-down");

    private final Scenario scenario;
    private final Excerpt excerpt = new Excerpt();
    private boolean inTearDown;

    public RunRecorder(Scenario scenario) {
        this.scenario = scenario;
    }

    @Override
    public void accept(Event event) {
        inTearDown |= TEAR_DOWN.equals(event.detail());
        excerpt.add(new EventItem(event, scenario.transport(), inTearDown));
    }

    public Ladder finish() {
        return excerpt.finish(scenario.hosts().stream()
                .map(host -> new Ladder.Lane(
                        host.name(), host.profile().map(Profile::name).orElse("raw")))
                .toList());
    }
}
