package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.LinkSettings;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.assertj.core.groups.Tuple;

/** On RC and XRC, any mix of requests runs exactly once and in order, or stops with the right status. */
class IbDeliveryTest {
    /** Each request has this much of both regions to itself. */
    private static final int SLOT = 1 << 16;

    private static final int MOST_REQUESTS = 24;

    @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyRequestSurvivesALinkThatIsMerelyBad(@ForAll("seeds") long seed) {
        survive(seed, false);
    }

    @Property(tries = 5, seed = "2", shrinking = ShrinkingMode.OFF)
    void soItDoesOnAThreadPool(@ForAll("seeds") long seed) {
        survive(seed, true);
    }

    @Property(tries = 50, seed = "3", shrinking = ShrinkingMode.OFF)
    void aFailureHasTheRightStatusAndSplitsTheQueueInTwo(@ForAll("seeds") long seed) {
        fail(seed, false);
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Choices.seeds();
    }

    static void survive(long seed, boolean concurrent) {
        Choices choose = new Choices(seed, "test");
        try (Simulation simulation = simulation(seed, choose, concurrent)) {
            List<Traffic> flows = connect(simulation, choose, Pairing.any(choose, 10, 7, 7));
            spoil(simulation, choose, choose.of(0.0, 0.01, 0.04), choose.of(500, 30_000));
            flows.forEach(flow -> flow.start(choose.oneIn(2), false));

            End.settle(simulation);

            List<WorkCompletion> all = flows.get(0).completionsOfBothEnds();
            flows.forEach(flow -> flow.verify(all, Set.of()));
            simulation.tearDown();
            End.settle(simulation);
        }
    }

    static void fail(long seed, boolean concurrent) {
        Choices choose = new Choices(seed, "test");
        try (Simulation simulation = simulation(seed, choose, concurrent)) {
            Pairing pairing = Pairing.any(choose, choose.of(4, 10), choose.below(8), choose.below(8));
            Traffic flow = connect(simulation, choose, pairing).get(0);
            double chance = choose.of(0.0, 0.05, 0.3);
            boolean late = choose.oneIn(3);
            spoil(simulation, choose, chance, choose.of(500, 30_000, 10_000_000));
            flow.start(late, choose.oneIn(2));

            End.settle(simulation);

            Set<WcStatus> excused = EnumSet.noneOf(WcStatus.class);
            if (chance > 0) {
                excused.add(WcStatus.RETRY_EXC_ERR);
            }
            if (late && pairing.rnrRetries() < 7) {
                excused.add(WcStatus.RNR_RETRY_EXC_ERR);
            }
            flow.verify(flow.completionsOfBothEnds(), excused);
            simulation.tearDown();
            End.settle(simulation);
        }
    }

    private static Simulation simulation(long seed, Choices choose, boolean concurrent) {
        return Simulation.builder()
                .seed(seed)
                .transport(choose.of(Transport.ROCE, Transport.IB))
                .link(new LinkSettings(
                        Duration.ofNanos(choose.of(0, 2000)), choose.of(100_000_000_000L, Long.MAX_VALUE / 2), 1500))
                .concurrent(concurrent)
                .build();
    }

    private static void spoil(Simulation simulation, Choices choose, double chance, long delayNanos) {
        Trigger sometimes = Trigger.byChance(chance, PacketPattern.ANY);
        simulation.inject(choose.<Fault>of(new Fault.Drop(sometimes), new Fault.Corrupt(sometimes)));
        simulation.inject(new Fault.Duplicate(sometimes));
        simulation.inject(new Fault.Delay(sometimes, Duration.ofNanos(delayNanos)));
    }

    /** RC carries both directions at once, and XRC only one. */
    private static List<Traffic> connect(Simulation simulation, Choices choose, Pairing pairing) {
        End client = End.on(simulation.host("client"));
        End server = End.on(simulation.host("server"));
        List<Traffic> flows;
        if (choose.oneIn(3)) {
            XrcDomain domain = server.host().openXrcDomain("file", false);
            SharedReceiveQueue srq = server.pd().createXrcSrq(MOST_REQUESTS, domain, server.cq());
            client = withQp(client, QpOptions.of(client.cq(), client.cq()).withType(QpType.XRC_SEND));
            server = withQp(
                    server,
                    QpOptions.of(server.cq(), server.cq())
                            .withType(QpType.XRC_RECV)
                            .withXrcDomain(domain));
            flows = List.of(new Traffic(
                    client, server, 0, srq::post, Optional.of(new Destination.XrcSrq(srq.number())), choose));
        } else {
            flows = List.of(
                    new Traffic(client, server, 0, server.qp()::post, Optional.empty(), choose),
                    new Traffic(server, client, MOST_REQUESTS * SLOT, client.qp()::post, Optional.empty(), choose));
        }
        pairing.apply(client.qp(), server.qp().address());
        pairing.apply(server.qp(), client.qp().address());
        End.settle(simulation);
        return flows;
    }

    private static End withQp(End end, QpOptions options) {
        return new End(end.host(), end.pd(), end.channel(), end.cq(), end.pd().createQp("xrc", options), end.region());
    }

    /** One direction's requests, and what they must leave behind. */
    private static final class Traffic {
        /** What must hold once a request has succeeded. */
        private record Promise(int receives, Runnable memoryCheck) {}

        private final End from;
        private final End to;
        private final long base;
        private final Consumer<RecvRequest> receiveQueue;
        private final Optional<Destination> destination;
        private final Choices choose;
        private final List<RecvRequest> receives = new ArrayList<>();
        private final List<Tuple> received = new ArrayList<>();
        private final List<Promise> promises = new ArrayList<>();

        /** The shared word before each request, and after the last. */
        private final List<Long> counters = new ArrayList<>(List.of(0L));

        private long counter;
        private int doomed = MOST_REQUESTS;
        private WcStatus doom = WcStatus.SUCCESS;

        /** Where the latest Read takes its bytes from, until a fenced Write has overwritten them. */
        private OptionalLong lastRead = OptionalLong.empty();

        Traffic(
                End from,
                End to,
                long base,
                Consumer<RecvRequest> receiveQueue,
                Optional<Destination> destination,
                Choices choose) {
            this.from = from;
            this.to = to;
            this.base = base;
            this.receiveQueue = receiveQueue;
            this.destination = destination;
            this.choose = choose;
        }

        void start(boolean lateReceives, boolean withMistake) {
            int count = 1 + choose.below(MOST_REQUESTS);
            doomed = withMistake ? choose.below(count) : count;
            for (int id = 0; id < count; id++) {
                long at = base + (long) id * SLOT + choose.below(8);
                Runnable memoryCheck = id == doomed ? postMistake(id, at) : post(id, at);
                promises.add(new Promise(received.size(), memoryCheck));
                counters.add(counter);
            }
            long nanos = 0;
            for (RecvRequest receive : receives) {
                if (lateReceives) {
                    nanos += 1 + choose.below(choose.of(1000, 1_000_000));
                    to.host().after(Duration.ofNanos(nanos), () -> receiveQueue.accept(receive));
                } else {
                    receiveQueue.accept(receive);
                }
            }
        }

        void verify(List<WorkCompletion> all, Set<WcStatus> excused) {
            List<WorkCompletion> atSender = of(from, WorkQueue.SEND, all);
            List<WcStatus> statuses =
                    atSender.stream().map(WorkCompletion::status).toList();
            int done =
                    (int) statuses.stream().takeWhile(WcStatus.SUCCESS::equals).count();
            assertThat(atSender)
                    .extracting(WorkCompletion::wrId)
                    .isEqualTo(LongStream.range(0, promises.size()).boxed().toList());
            assertThat(done).isLessThanOrEqualTo(doomed);
            if (done < statuses.size()) {
                if (done < doomed || statuses.get(done) != doom) {
                    assertThat(excused).as("the failure of request %d", done).contains(statuses.get(done));
                }
                assertThat(statuses.subList(done + 1, statuses.size())).allMatch(WcStatus.WR_FLUSH_ERR::equals);
                assertThat(from.qp().state()).isEqualTo(QpState.ERR);
            }
            List<Tuple> arrived = of(to, WorkQueue.RECV, all).stream()
                    .filter(completion -> completion.status() == WcStatus.SUCCESS)
                    .map(completion -> tuple(completion.wrId(), completion.byteLen(), completion.imm()))
                    .toList();
            assertThat(arrived)
                    .hasSizeBetween(receivesOf(done), receivesOf(doomed))
                    .isEqualTo(received.subList(0, arrived.size()));
            assertThat(to.region().read(counterAt(), Long.BYTES))
                    .isIn(counters.subList(done, doomed + 1).stream()
                            .map(Traffic::word)
                            .toList());
            promises.subList(0, done).forEach(promise -> promise.memoryCheck.run());
        }

        List<WorkCompletion> completionsOfBothEnds() {
            return Stream.concat(from.completions().stream(), to.completions().stream())
                    .toList();
        }

        private static List<WorkCompletion> of(End end, WorkQueue queue, List<WorkCompletion> all) {
            return all.stream()
                    .filter(completion -> completion.qp().equals(end.qp()) && completion.queue() == queue)
                    .toList();
        }

        private int receivesOf(int requests) {
            return requests == 0 ? 0 : promises.get(requests - 1).receives;
        }

        private Runnable post(long id, long at) {
            int size = choose.below(choose.of(2, 64, 600, 3000, 3000, 3000, 40_000));
            size = choose.oneIn(4) ? size & ~0xFF : size;
            Bytes data = choose.bytes(size);
            RemoteAddress remote = to.region().remote().at(at);
            RemoteAddress shared = to.region().remote().at(counterAt());
            long imm = choose.any() >>> 32;
            long operand = choose.any();
            long before = counter;
            switch (choose.below(9)) {
                case 0 -> {
                    receive(id, pieces(to, at, size + choose.below(2)), size, OptionalLong.empty());
                    return push(id, new Operation.Send(), at, data);
                }
                case 1 -> {
                    receive(id, pieces(to, at, size), size, OptionalLong.of(imm));
                    return push(id, new Operation.SendWithImm(imm), at, data);
                }
                case 2 -> {
                    receive(id, List.of(), size, OptionalLong.of(imm));
                    return push(id, new Operation.WriteWithImm(remote, imm), at, data);
                }
                case 3, 4 -> {
                    to.region().write(at, data);
                    lastRead = OptionalLong.of(at);
                    return pull(id, new Operation.Read(remote), at, data);
                }
                case 5 -> {
                    counter += operand;
                    return pull(id, new Operation.FetchAdd(shared, operand, 0), at, word(before));
                }
                case 6 -> {
                    long compare = before + choose.below(2);
                    counter = compare == before ? operand : before;
                    return pull(id, new Operation.CmpSwap(shared, compare, -1, operand, -1), at, word(before));
                }
                default -> {
                    if (lastRead.isEmpty()) {
                        return push(id, new Operation.Write(remote), at, data);
                    }
                    // Only the fence keeps these bytes out of a Read that is sent again.
                    long target = lastRead.getAsLong();
                    lastRead = OptionalLong.empty();
                    from.region().write(at, data);
                    send(id, new Operation.Write(to.region().remote().at(target)), pieces(from, at, size), true);
                    return () ->
                            assertThat(to.region().read(target, data.length())).isEqualTo(data);
                }
            }
        }

        private Runnable postMistake(long id, long at) {
            RemoteAddress remote = to.region().remote();
            List<Sge> word = List.of(from.region().sge(at, Long.BYTES));
            switch (choose.below(4)) {
                case 0 -> {
                    doom = WcStatus.REM_ACCESS_ERR;
                    RemoteAddress past = remote.at(End.REGION_SIZE);
                    send(
                            id,
                            choose.of(
                                    new Operation.Write(past),
                                    new Operation.Read(past),
                                    new Operation.FetchAdd(past, 1, 0)),
                            word,
                            false);
                }
                case 1 -> {
                    doom = WcStatus.REM_INV_REQ_ERR;
                    send(id, new Operation.FetchAdd(remote.at(counterAt() + 1), 1, 0), word, false);
                }
                case 2 -> {
                    doom = WcStatus.REM_INV_REQ_ERR;
                    receives.add(new RecvRequest(id, pieces(to, at, 2000)));
                    send(id, new Operation.Send(), pieces(from, at, 2001), false);
                }
                default -> {
                    doom = WcStatus.LOC_PROT_ERR;
                    send(id, new Operation.Send(), List.of(from.region().sge(End.REGION_SIZE, 1)), false);
                }
            }
            return () -> {};
        }

        private void receive(long id, List<Sge> sges, long size, OptionalLong imm) {
            receives.add(new RecvRequest(id, sges));
            received.add(tuple(id, size, imm));
        }

        private Runnable push(long id, Operation operation, long at, Bytes data) {
            from.region().write(at, data);
            send(id, operation, pieces(from, at, data.length()), choose.oneIn(5));
            return holds(to, at, data);
        }

        private Runnable pull(long id, Operation operation, long at, Bytes data) {
            send(id, operation, pieces(from, at, data.length()), choose.oneIn(5));
            return holds(from, at, data);
        }

        private void send(long id, Operation operation, List<Sge> sges, boolean fence) {
            Set<SendRequest.Flag> flags =
                    EnumSet.of(SendRequest.Flag.SIGNALED, fence ? SendRequest.Flag.FENCE : SendRequest.Flag.SOLICITED);
            from.qp().post(new SendRequest(id, operation, sges, flags, destination));
        }

        private long counterAt() {
            return base + SLOT - Long.BYTES;
        }

        private List<Sge> pieces(End end, long at, int size) {
            int cut = choose.below(size + 1);
            return List.of(end.region().sge(at, cut), end.region().sge(at + cut, size - cut));
        }

        private static Runnable holds(End end, long at, Bytes data) {
            return () -> assertThat(end.region().read(at, data.length() + 1)).isEqualTo(data.concat(Bytes.hex("00")));
        }

        private static Bytes word(long value) {
            return Bytes.wrap(ByteBuffer.allocate(Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(value)
                    .array());
        }
    }
}
