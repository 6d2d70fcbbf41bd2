package io.qpsim.actors.internal.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.runtime.Home;
import io.qpsim.codes.Transport;
import io.qpsim.trace.Event;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.Work;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The switch's egress queue is bounded, and no QP knows of it. */
class PausedLinkTest {
    private static final int SIZE = 48 << 10;

    @ParameterizedTest
    @EnumSource(Transport.class)
    void aFullQueueHoldsItsSendersBackAndLosesNothing(Transport transport) {
        long unbounded = lastDepartureOfAnIncast(transport, Long.MAX_VALUE);
        long bounded = lastDepartureOfAnIncast(transport, 4 << 10);

        assertThat(bounded).isGreaterThan(unbounded * 5 / 4);
    }

    /** Four hosts write to one. Returns how long after the posts the last packet left its sender. */
    private static long lastDepartureOfAnIncast(Transport transport, long bufferBytes) {
        try (AssembledSimulation sim =
                new SimulationBuilder().transport(transport).buildIn(Home.own())) {
            sim.run.network().limitSwitchBuffers(bufferBytes);
            Host server = sim.host("server");
            MemoryRegion target = server.register(4L * SIZE, Access.LOCAL_WRITE, Access.REMOTE_WRITE);
            List<QueuePair> qps = IntStream.range(0, 4)
                    .mapToObj(i -> sim.connect(sim.host("client-" + i), server).active())
                    .toList();
            sim.run();
            List<Event> writes = new ArrayList<>();
            sim.observe(event -> {
                if (event.detail() instanceof WireEvent.Sent sent
                        && sent.packet().op() == Op.WRITE) {
                    writes.add(event);
                }
            });
            long start = sim.nowNanos();
            byte[] ones = new byte[SIZE];
            Arrays.fill(ones, (byte) 1);
            for (int i = 0; i < qps.size(); i++) {
                RemoteAddress at = new RemoteAddress(
                        target.remote().address() + (long) i * SIZE,
                        target.remote().rkey());
                qps.get(i).post(Work.write(ones).to(at));
            }
            sim.run();

            assertThat(target.mismatch(0, Bytes.hex("01"), target.size())).isEqualTo(-1);
            assertThat(writes)
                    .allMatch(
                            event -> ((WireEvent.Sent) event.detail()).transmission() == WireEvent.Transmission.FIRST);
            return writes.get(writes.size() - 1).timeNanos() - start;
        }
    }
}
