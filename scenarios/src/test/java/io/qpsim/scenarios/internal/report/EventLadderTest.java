package io.qpsim.scenarios.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import io.qpsim.trace.Event;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventLadderTest {
    @Test
    void theResetsOfTearDownAreNoTrouble() {
        List<Event> events = new ArrayList<>();
        try (Simulation simulation =
                Simulation.builder().transport(Transport.IWARP).build()) {
            simulation.observe(events::add);
            simulation.connect(simulation.host("client"), simulation.host("server"));
            simulation.finish();
        }

        assertThat(events)
                .anyMatch(event -> event.detail() instanceof WireEvent.Sent sent
                        && sent.packet().op() == Op.RST);
        assertThat(EventLadder.of(events, Transport.IWARP).rows())
                .extracting(Row::tone)
                .containsOnly(Row.Tone.PLAIN);
    }
}
