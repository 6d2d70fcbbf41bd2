package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The solicited flag crosses the wire in the BTH of a message's last packet. */
class IbNotificationTest {
    private static final int SIZE = 10_000;

    @ParameterizedTest
    @EnumSource(names = {"ROCE", "IB"})
    @Tag("VB-44")
    @Tag("VB-45")
    void armingForSolicitedEntriesFiresOnceForTheFirstThatIs(Transport transport) {
        try (Simulation simulation = Simulation.builder().transport(transport).build()) {
            End client = End.on(simulation.host("client"));
            End server = End.on(simulation.host("server"));
            client.connectTo(server, End.PORT, simulation);
            server.cq().arm(true);

            exchange(client, server, Set.of(), simulation);
            assertThat(server.notifications()).isZero();
            exchange(client, server, Set.of(SendRequest.Flag.SOLICITED), simulation);
            assertThat(server.notifications()).isOne();
            exchange(client, server, Set.of(SendRequest.Flag.SOLICITED), simulation);
            assertThat(server.notifications()).isZero();
        }
    }

    private static void exchange(End from, End to, Set<SendRequest.Flag> flags, Simulation simulation) {
        to.receive(1, SIZE);
        from.qp()
                .post(new SendRequest(
                        1, new Operation.Send(), List.of(from.region().sge(0, SIZE)), flags));
        End.settle(simulation);
        assertThat(to.completions()).hasSize(1);
    }
}
