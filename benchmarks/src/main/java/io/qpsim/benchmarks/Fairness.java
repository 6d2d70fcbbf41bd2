package io.qpsim.benchmarks;

import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.NetworkSettings;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.Work;
import io.qpsim.verbs.WorkStatistics;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints the steady state of DCQCN with the paper's parameters, from 150 ms to 300 ms, for some numbers of flows. */
public final class Fairness {
    private static final long BITS_PER_SECOND = 40_000_000_000L;
    private static final Duration HALF = Duration.ofMillis(150);
    private static final int MESSAGE = 64 << 10;
    /** Of a packet of 1,024 bytes. */
    private static final double WIRE_BYTES_PER_BYTE = (1024 + 82) / 1024.0;

    private Fairness() {}

    public static void main(String[] flows) {
        Stream.of(flows).mapToInt(Integer::parseInt).forEach(Fairness::measure);
    }

    private static void measure(int flows) {
        try (Simulation sim = Simulation.builder()
                .transport(Transport.ROCE)
                .link(new LinkSettings(Duration.ofNanos(2000), BITS_PER_SECOND, 1200))
                .network(NetworkSettings.DEFAULTS
                        .withPfc(Optional.empty())
                        .withDcqcn(new NetworkSettings.Ecn(5000, 200_000, 0.01)))
                .build()) {
            Host sink = sim.host("sink");
            MemoryRegion target = sink.register(MESSAGE, Access.LOCAL_WRITE, Access.REMOTE_WRITE);
            List<QueuePair> qps = IntStream.range(0, flows)
                    .mapToObj(number ->
                            sim.connect(sim.host("src-" + number), sink).active())
                    .toList();
            qps.forEach(qp -> qp.host().spawn("writer", () -> writeForEver(qp, target)));
            sink.sleep(HALF);
            List<WorkStatistics> before = sim.work();
            double queueBefore = sim.switchPorts().get(0).queueByteNanos();
            sink.sleep(HALF);
            List<WorkStatistics> after = sim.work();
            double[] bytes = IntStream.range(0, flows)
                    .mapToDouble(flow ->
                            (double) (after.get(flow).bytes() - before.get(flow).bytes()))
                    .toArray();
            double sum = Arrays.stream(bytes).sum();
            System.out.printf(
                    "%d flows: mean queue %.0f KB, utilisation %.1f%%, Jain's index %.4f%n",
                    flows,
                    (sim.switchPorts().get(0).queueByteNanos() - queueBefore) / HALF.toNanos() / 1000,
                    100 * 8e9 * WIRE_BYTES_PER_BYTE * sum / HALF.toNanos() / BITS_PER_SECOND,
                    sum
                            * sum
                            / flows
                            / Arrays.stream(bytes).map(each -> each * each).sum());
        }
    }

    private static void writeForEver(QueuePair qp, MemoryRegion target) {
        byte[] message = new byte[MESSAGE];
        for (int posted = 0; ; posted++) {
            qp.post(Work.write(message).to(target.remote()));
            if (posted >= 8) {
                qp.sendCq().await();
            }
        }
    }
}
