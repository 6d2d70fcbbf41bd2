package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.CplStatus;
import io.qpsim.config.NetworkSettings;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import io.qpsim.wire.WireEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A fault is told from the others by its class, so the compiler cannot say that nothing carries out a new one. */
class EveryFaultTest {
    private static final Trigger FIRST_SEND = Trigger.nth(1, PacketPattern.ANY.op(Op.SEND));
    private static final Duration AT = Duration.ofMillis(5);

    static Stream<Fault> samples() {
        return Stream.concat(
                Stream.of(
                        new Fault.Drop(FIRST_SEND),
                        new Fault.Duplicate(FIRST_SEND),
                        new Fault.Delay(FIRST_SEND, AT),
                        new Fault.Corrupt(FIRST_SEND),
                        new Fault.Rewrite(FIRST_SEND, Fields.NONE.with(Field.MSN, 9L)),
                        new Fault.Reset(FIRST_SEND),
                        new Fault.LinkDown("a", AT, Optional.empty()),
                        new Fault.Crash("a", AT, Optional.empty()),
                        new Fault.SwitchDown("switch", Optional.empty(), AT, Optional.empty()),
                        new Fault.PauseStorm("a", AT, Optional.of(AT.multipliedBy(3))),
                        new Fault.AdapterEvent("b", "AMP_INVALID_STAG", Optional.of(FIRST_SEND), true),
                        new Fault.CplError("a", "ACT_OPEN_RPL", CplStatus.TCAM_FULL)),
                Stream.of(Fault.Device.Kind.values()).map(kind -> new Fault.Device("a", kind, AT)));
    }

    @Test
    void eachKindHasASample() {
        assertThat(samples().<Class<?>>map(Fault::getClass))
                .hasSameElementsAs(recordsOf(Fault.class).toList());
    }

    @ParameterizedTest
    @MethodSource("samples")
    void eachChangesWhatHappens(Fault fault) {
        assertThat(whatHappens(List.of())).isEqualTo(whatHappens(List.of())).isNotEqualTo(whatHappens(List.of(fault)));
    }

    /** What the hosts meet. The link's own note of a fault, which says only that it was armed, is left out. */
    private static List<String> whatHappens(List<Fault> faults) {
        List<String> seen = new ArrayList<>();
        try (Simulation simulation = Simulation.builder()
                .profile(End.profile("nes"))
                .network(NetworkSettings.DEFAULTS)
                .build()) {
            simulation.observe(event -> {
                if (!(event.detail() instanceof WireEvent.Injected || event.detail() instanceof WireEvent.Sent)) {
                    seen.add(event.toString());
                }
            });
            End a = End.on(simulation.host("a"));
            End b = End.on(simulation.host("b"));
            faults.forEach(simulation::inject);
            b.receive(1, 8);
            b.receive(2, 8);
            Listener listener = b.serve(End.PORT);
            b.host().await(listener.opened());
            a.qp().connect(listener.address(), ConnectOptions.DEFAULTS);
            if (a.qp().awaitCmEvent().type() == CmEventType.ESTABLISHED) {
                a.post(1, new Operation.Send(), 8);
                b.host().sleep(AT.multipliedBy(2));
                if (b.qp().state() == QpState.RTS) {
                    b.qp().disconnect();
                }
            }
            End.settle(simulation);
        }
        return seen;
    }

    private static Stream<Class<?>> recordsOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(EveryFaultTest::recordsOf)
                : Stream.of(type);
    }
}
