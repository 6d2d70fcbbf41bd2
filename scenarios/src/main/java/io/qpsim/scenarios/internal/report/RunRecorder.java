package io.qpsim.scenarios.internal.report;

import io.qpsim.config.Profile;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.trace.Event;
import io.qpsim.wire.WireEvent;
import java.util.function.Consumer;

/** Makes the ladder of a run that it observes from its start. */
public final class RunRecorder implements Consumer<Event> {
    /** The excerpt holds thousands of packets, which at the largest MTU would fill a small heap. */
    private static final int LARGEST_FRAME_HELD = 9216;

    private record Clipped(long id, long cause, Row.Tone tone, boolean isPacket, Row toRow) implements Excerpt.Item {}

    private final Scenario scenario;
    private final Excerpt excerpt = new Excerpt();

    public RunRecorder(Scenario scenario) {
        this.scenario = scenario;
    }

    @Override
    public void accept(Event event) {
        EventItem item = new EventItem(event, scenario.transport());
        boolean huge =
                event.detail() instanceof WireEvent.Sent sent && sent.frame().length() > LARGEST_FRAME_HELD;
        excerpt.add(huge ? new Clipped(item.id(), item.cause(), item.tone(), true, item.toRow()) : item);
    }

    public Ladder finish() {
        return excerpt.finish(scenario.hosts().stream()
                .map(host -> new Ladder.Lane(
                        host.name(), host.profile().map(Profile::name).orElse("raw")))
                .toList());
    }
}
