package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.LinkSettings;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.assertj.core.groups.Tuple;

/** Any mix of messages, in both directions at once, arrives intact and in order on a link that is merely bad. */
class DeliveryTest {
    /** Each request has this much of both regions to itself. */
    private static final int SLOT = 1 << 17;

    private static final int MOST_REQUESTS = 24;

    @Property(tries = 100, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyMessageArrivesIntactAndInOrder(@ForAll("seeds") long seed) {
        check(seed, false);
    }

    @Property(tries = 15, seed = "2", shrinking = ShrinkingMode.OFF)
    void soItDoesOnAThreadPool(@ForAll("seeds") long seed) {
        check(seed, true);
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Choices.seeds();
    }

    static void check(long seed, boolean concurrent) {
        Choices choose = new Choices(seed, "test");
        int mtu = choose.of(256, 576, 1500, 4096, 9000, 65_535, 256 + choose.below(2000));
        try (Simulation simulation = Simulation.builder()
                .seed(seed)
                .link(new LinkSettings(Duration.ofNanos(2000), 100_000_000_000L, mtu))
                .timeLimit(Duration.ofDays(1))
                .concurrent(concurrent)
                .build()) {
            End client = End.on(simulation.addHost("client", End.address(1), choose.variantOf("standard")));
            End server = End.on(simulation.addHost("server", End.address(2), choose.variantOf("standard")));
            client.connectTo(server, End.PORT, simulation);
            Trigger sometimes = Trigger.byChance(choose.of(0.0, 0.02, 0.1), PacketPattern.ANY);
            simulation.inject(new Fault.Drop(sometimes));
            simulation.inject(new Fault.Duplicate(sometimes));
            simulation.inject(new Fault.Delay(sometimes, Duration.ofNanos(choose.of(500, 30_000, 300_000_000))));
            Traffic up = new Traffic(client, server, 0, choose);
            Traffic down = new Traffic(server, client, MOST_REQUESTS * SLOT, choose);

            End.settle(simulation);

            List<WorkCompletion> atClient = client.completions();
            List<WorkCompletion> atServer = server.completions();
            up.verify(atClient, atServer);
            down.verify(atServer, atClient);
        }
    }

    /** One direction's requests, and what they must leave behind. */
    private static final class Traffic {
        private final End from;
        private final End to;
        private final Choices choose;
        private final List<Tuple> sent = new ArrayList<>();
        private final List<Tuple> received = new ArrayList<>();
        private final List<Runnable> memoryChecks = new ArrayList<>();
        private final long counterAt;
        private long counter;

        Traffic(End from, End to, long base, Choices choose) {
            this.from = from;
            this.to = to;
            this.choose = choose;
            counterAt = base + SLOT - Long.BYTES;
            for (int id = 0, count = 1 + choose.below(MOST_REQUESTS); id < count; id++) {
                post(id, base + (long) id * SLOT + choose.below(8));
            }
        }

        void verify(List<WorkCompletion> atSender, List<WorkCompletion> atReceiver) {
            assertThat(atSender).extracting(WorkCompletion::status).containsOnly(WcStatus.SUCCESS);
            assertThat(atSender)
                    .filteredOn(completion -> completion.queue() == WorkQueue.SEND)
                    .extracting(WorkCompletion::wrId, WorkCompletion::opcode)
                    .isEqualTo(sent);
            assertThat(atReceiver)
                    .filteredOn(completion -> completion.queue() == WorkQueue.RECV)
                    .extracting(WorkCompletion::wrId, WorkCompletion::byteLen, WorkCompletion::imm)
                    .isEqualTo(received);
            assertThat(to.region().read(counterAt, Long.BYTES)).isEqualTo(word(counter));
            memoryChecks.forEach(Runnable::run);
        }

        private void post(long id, long at) {
            int size = choose.below(choose.of(2, 64, 600, 3000, 3000, 20_000, 100_000));
            Bytes data = choose.bytes(size);
            RemoteAddress remote = to.region().remote().at(at);
            RemoteAddress shared = to.region().remote().at(counterAt);
            switch (choose.below(6)) {
                case 0 -> {
                    receive(id, pieces(to, at, size + choose.below(2)), size, OptionalLong.empty());
                    push(id, new Operation.Send(), WcOpcode.SEND, at, data);
                }
                case 1 -> push(id, new Operation.Write(remote), WcOpcode.RDMA_WRITE, at, data);
                case 2 -> {
                    long imm = choose.any();
                    receive(id, List.of(), size, OptionalLong.of(imm));
                    push(id, new Operation.WriteWithImm(remote, imm), WcOpcode.RDMA_WRITE, at, data);
                }
                case 3 -> {
                    to.region().write(at, data);
                    pull(id, new Operation.Read(remote), WcOpcode.RDMA_READ, at, data);
                }
                case 4 -> {
                    long add = choose.any();
                    pull(id, new Operation.FetchAdd(shared, add, 0), WcOpcode.FETCH_ADD, at, word(counter));
                    counter += add;
                }
                default -> {
                    long compare = counter + choose.below(2);
                    long swap = choose.any();
                    pull(
                            id,
                            new Operation.CmpSwap(shared, compare, -1, swap, -1),
                            WcOpcode.COMP_SWAP,
                            at,
                            word(counter));
                    counter = compare == counter ? swap : counter;
                }
            }
        }

        private void receive(long id, List<Sge> sges, long size, OptionalLong imm) {
            to.qp().post(new RecvRequest(id, sges));
            received.add(tuple(id, size, imm));
        }

        private void push(long id, Operation operation, WcOpcode opcode, long at, Bytes data) {
            from.region().write(at, data);
            send(id, operation, opcode, pieces(from, at, data.length()));
            expect(to, at, data);
        }

        private void pull(long id, Operation operation, WcOpcode opcode, long at, Bytes data) {
            send(id, operation, opcode, List.of(from.region().sge(at, data.length())));
            expect(from, at, data);
        }

        private void send(long id, Operation operation, WcOpcode opcode, List<Sge> sges) {
            Set<SendRequest.Flag> flags = EnumSet.of(
                    SendRequest.Flag.SIGNALED,
                    choose.of(SendRequest.Flag.SIGNALED, SendRequest.Flag.SOLICITED, SendRequest.Flag.FENCE));
            from.qp().post(new SendRequest(id, operation, sges, flags));
            sent.add(tuple(id, opcode));
        }

        private void expect(End end, long at, Bytes data) {
            memoryChecks.add(() ->
                    assertThat(end.region().read(at, data.length() + 1)).isEqualTo(data.concat(Bytes.hex("00"))));
        }

        private List<Sge> pieces(End end, long at, int size) {
            int cut = choose.below(size + 1);
            return List.of(end.region().sge(at, cut), end.region().sge(at + cut, size - cut));
        }

        /** Hosts are little-endian. */
        private static Bytes word(long value) {
            return Bytes.wrap(ByteBuffer.allocate(Long.BYTES)
                    .putLong(Long.reverseBytes(value))
                    .array());
        }
    }
}
