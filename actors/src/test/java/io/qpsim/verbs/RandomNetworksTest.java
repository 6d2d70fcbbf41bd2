package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.NetworkSettings;
import io.qpsim.config.Topology;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.PortStatistics;
import io.qpsim.wire.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Random traffic and faults on random networks. The invariants are the judge, and {@code finish} checks them. */
class RandomNetworksTest {
    private static final int RUNS =
            Integer.getInteger("qpsim.networks", "true".equals(System.getenv("CI")) ? 2000 : 150);

    @Test
    void noInvariantBreaksAndWhatSucceedsHasArrivedWhole() {
        long[] seen = new long[4];
        for (int seed = 1; seed <= RUNS; seed++) {
            try {
                run(seed, seen);
            } catch (RuntimeException | AssertionError failure) {
                throw new AssertionError("network " + seed, failure);
            }
        }
        assertThat(Arrays.stream(seen).boxed())
                .as("drops, marks, pauses and successes")
                .allMatch(count -> count > RUNS);
    }

    private static void run(long seed, long[] seen) {
        Dice dice = new Dice(seed, "network");
        NetworkSettings network = networkOf(dice);
        Transport transport = oneOf(dice, Transport.values());
        try (Simulation sim = Simulation.builder()
                .transport(transport)
                .seed(seed)
                .network(network)
                .link(linkOf(dice))
                .timeLimit(Duration.ofHours(10))
                .jitter(Duration.ofNanos(oneOf(dice, 0, 500)))
                .build()) {
            List<Host> hosts = new ArrayList<>();
            for (long count = 2 + dice.below(6); hosts.size() < count; ) {
                sim.setLink("h" + hosts.size(), linkOf(dice));
                hosts.add(sim.host("h" + hosts.size()));
            }
            List<Connection> flows = hosts.stream()
                    .skip(1)
                    .map(host -> sim.connect(host, hosts.get((int) dice.below(Math.min(2, hosts.indexOf(host))))))
                    .toList();
            LongStream.range(0, dice.below(5))
                    .forEach(unused -> sim.inject(faultOf(dice, sim, network)).optional());
            List<MemoryRegion> targets = flows.stream()
                    .map(flow -> write(flow, 1 + (int) dice.below(200_000)))
                    .toList();
            sim.run();
            for (int i = 0; i < flows.size(); i++) {
                boolean succeeded = flows.get(i)
                        .active()
                        .sendCq()
                        .poll()
                        .filter(done -> done.status() == WcStatus.SUCCESS)
                        .isPresent();
                // On iWARP a Write completes before its bytes are placed.
                if (succeeded
                        && (transport != Transport.IWARP
                                || flows.get(i).active().state() == QpState.RTS)) {
                    assertThat(targets.get(i)
                                    .mismatch(0, Bytes.hex("01"), targets.get(i).size()))
                            .isEqualTo(-1);
                    seen[3]++;
                }
            }
            sim.ignoreUnobservedErrors();
            sim.finish();
            for (PortStatistics port : sim.switchPorts()) {
                seen[0] += port.dropped();
                seen[1] += port.marked();
                seen[2] += port.pauses();
            }
        }
    }

    private static MemoryRegion write(Connection flow, int size) {
        MemoryRegion target = flow.passive().host().register(size, Access.LOCAL_WRITE, Access.REMOTE_WRITE);
        byte[] ones = new byte[size];
        Arrays.fill(ones, (byte) 1);
        flow.active().post(Work.write(ones).to(target.remote()));
        return target;
    }

    /** Loops, and routes round a dead link, can deadlock a lossless network, so each has a watchdog. */
    private static NetworkSettings networkOf(Dice dice) {
        NetworkSettings.Pfc pfc = new NetworkSettings.Pfc(
                oneOf(dice, 1 / 64.0, 0.125, 1.0),
                oneOf(dice, OptionalLong.empty(), OptionalLong.of(dice.below(30_000))),
                oneOf(dice, OptionalLong.empty(), OptionalLong.empty(), OptionalLong.of(dice.below(30_000))),
                Optional.of(Duration.ofMillis(oneOf(dice, 1, 100))));
        return new NetworkSettings(
                topologyOf(dice),
                oneOf(dice, 32L << 10, 128L << 10, 1L << 20),
                dice.chance(0.7) ? Optional.of(pfc) : Optional.empty(),
                dice.chance(0.5) ? Optional.of(new NetworkSettings.Ecn(2000, 20_000, 0.3)) : Optional.empty(),
                dice.chance(0.5),
                dice.chance(0.5));
    }

    private static Topology topologyOf(Dice dice) {
        if (dice.chance(0.5)) {
            return oneOf(
                    dice,
                    Topology.SINGLE_SWITCH,
                    Topology.fatTree(4),
                    Topology.leafSpine(2 + (int) dice.below(2), 1 + (int) dice.below(3)));
        }
        List<String> names = IntStream.range(0, 2 + (int) dice.below(5))
                .mapToObj(number -> "s" + number)
                .toList();
        List<Topology.Link> links = new ArrayList<>();
        for (int one = 1; one < names.size(); one++) {
            long parent = dice.below(one);
            for (int other = 0; other < one; other++) {
                if (other == parent || dice.chance(0.3)) {
                    links.add(new Topology.Link(names.get(one), names.get(other), Optional.of(linkOf(dice))));
                }
            }
        }
        return new Topology(names, names, links, List.of());
    }

    private static LinkSettings linkOf(Dice dice) {
        return new LinkSettings(
                Duration.ofNanos(dice.below(3000)), oneOf(dice, 1, 25, 100, 400) * 1_000_000_000L, 4200);
    }

    private static Fault faultOf(Dice dice, Simulation sim, NetworkSettings network) {
        Duration at = Duration.ofNanos(sim.nowNanos() + dice.below(50_000));
        Optional<Duration> lasting = Optional.of(Duration.ofNanos(oneOf(dice, 20_000, 2_000_000, 30_000_000)));
        Trigger some = Trigger.byChance(
                0.05,
                oneOf(
                        dice,
                        PacketPattern.ANY,
                        PacketPattern.ANY.op(Op.PAUSE, Op.CNP),
                        PacketPattern.ANY.where(Field.ECN, true)));
        List<String> switches = network.topology().switches();
        boolean hasPauses = sim.transport() != Transport.IB && network.pfc().isPresent();
        return oneOf(
                dice,
                new Fault.Drop(some),
                new Fault.Duplicate(some),
                new Fault.Delay(some, Duration.ofNanos(dice.below(20_000))),
                new Fault.LinkDown("h1", at, lasting),
                new Fault.SwitchDown(switches.get((int) dice.below(switches.size())), Optional.empty(), at, lasting),
                hasPauses ? new Fault.PauseStorm("h0", at, lasting) : new Fault.Corrupt(some));
    }

    @SafeVarargs
    private static <T> T oneOf(Dice dice, T... choices) {
        return choices[(int) dice.below(choices.length)];
    }
}
