package io.qpsim.benchmarks;

import io.qpsim.codes.Transport;
import io.qpsim.config.Settings;
import io.qpsim.explore.Exploration;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.Work;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** Whole runs once the compiler has settled. Paths count from the checkout. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 5)
@Measurement(iterations = 5, time = 2)
public class Warm {
    private static final int SEEDS = 5000;
    private static final int ROUND_TRIPS = 500_000;

    public Warm() {}

    /** The baseline of a small test. */
    @Benchmark
    @Warmup(iterations = 1, time = 5)
    public void emptyTest() {
        try (Simulation sim = Simulation.builder().build()) {
            sim.finish();
        }
    }

    /** Two hosts connect, a spawned thread echoes a message, and all is torn down. */
    @Benchmark
    public void smallTest() {
        try (Simulation sim = Simulation.builder().build()) {
            Host server = sim.host("server");
            Connection link = sim.connect(sim.host("client"), server);
            QueuePair echo = link.passive();
            echo.post(Work.recv(64));
            server.spawn(
                    "echo",
                    () -> echo.post(Work.send(echo.recvCq().await().data().toArray())));
            link.active().post(Work.recv(64));
            link.active().post(Work.send(new byte[64]));
            link.active().recvCq().await();
            sim.finish();
        }
    }

    @Benchmark
    @OperationsPerInvocation(SEEDS)
    @Warmup(iterations = 6, time = 5)
    public void exploreWithOneJob() {
        explore(1);
    }

    @Benchmark
    @OperationsPerInvocation(SEEDS)
    @Warmup(iterations = 6, time = 5)
    public void exploreWithTwoJobs() {
        explore(2);
    }

    @Benchmark
    @OperationsPerInvocation(ROUND_TRIPS)
    @Warmup(iterations = 2, time = 1)
    public void roundTripOnIwarp() {
        pingPong(Transport.IWARP);
    }

    @Benchmark
    @OperationsPerInvocation(ROUND_TRIPS)
    @Warmup(iterations = 2, time = 1)
    public void roundTripOnRoce() {
        pingPong(Transport.ROCE);
    }

    private static void explore(int jobs) {
        Exploration.of(Path.of("scenarios/load/small.yaml"))
                .runs(SEEDS)
                .jobs(jobs)
                .run()
                .assertPassed();
    }

    private static void pingPong(Transport transport) {
        Settings settings = Settings.defaults();
        Scenario scenario = new ScenarioReader(settings, settings.defaultProfile(), List.of(transport))
                .read(Path.of("scenarios/load/ping-pong.yaml"))
                .get(0);
        Runner.run(scenario, 1, false, simulation -> {}).failure().ifPresent(failure -> {
            throw new AssertionError(failure);
        });
    }
}
