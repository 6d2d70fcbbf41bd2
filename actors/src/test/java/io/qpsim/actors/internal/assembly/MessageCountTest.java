package io.qpsim.actors.internal.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.runtime.CountingHome;
import io.qpsim.codes.Transport;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.Work;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageCountTest {
    private static final int TRIPS = 200;

    /** Each side posts a receive and a signaled Send, and takes both completions. */
    @ParameterizedTest
    @CsvSource({"IWARP, 12", "ROCE, 18"})
    void aSendRoundTripTakesFewMessages(Transport transport, long most) {
        long further = messagesOf(transport, 2 * TRIPS) - messagesOf(transport, TRIPS);

        assertThat(further).isBetween(8L * TRIPS, most * TRIPS);
    }

    private static long messagesOf(Transport transport, int trips) {
        CountingHome home = new CountingHome();
        try (Simulation sim = new SimulationBuilder().transport(transport).buildIn(home)) {
            Connection connection = sim.connect(sim.host("client"), sim.host("server"));
            sim.run();
            int[] left = {trips};
            echo(connection.passive(), () -> true);
            echo(connection.active(), () -> --left[0] > 0);
            sim.run();

            connection.active().post(Work.send(new byte[8]));
            sim.run();

            assertThat(left[0]).isZero();
            return home.messages;
        }
    }

    private static void echo(QueuePair qp, BooleanSupplier goesOn) {
        qp.post(Work.recv(8));
        qp.host().onReady(() -> {
            qp.sendCq().poll();
            if (qp.recvCq().poll().isPresent() && goesOn.getAsBoolean()) {
                qp.post(Work.recv(8));
                qp.post(Work.send(new byte[8]));
            }
        });
    }
}
