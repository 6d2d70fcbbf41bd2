package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.CplStatus;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.LinkSettings;
import io.qpsim.trace.Event;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.PortAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Things that happen at one instant, in whichever order the seed picks. */
class RacesTest {
    private static final int SEEDS = 60;

    /** Any packet takes one nanosecond. */
    private static final LinkSettings INSTANT = new LinkSettings(Duration.ZERO, Long.MAX_VALUE / 2, 1500);

    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final PortAddress HERE = new PortAddress(End.address(1), End.PORT);
    private static final PortAddress THERE = new PortAddress(End.address(2), End.PORT);

    @Test
    @Tag("G1")
    void ofAReplyAndATimerThatMeetOnlyOneActs() {
        forEachSeed("standard", (simulation, end, raw) -> {
            List<Event> events = new ArrayList<>();
            simulation.observe(events::add);
            raw.listen(End.PORT);
            end.qp().connect(THERE, ConnectOptions.DEFAULTS);
            End.runFor(End.MOMENT, raw, simulation);
            long expiry = timeOf("ACT_ESTABLISH", events) + TIMEOUT.toNanos();
            long transit = timeOf("ACT_ESTABLISH", events) / 2;
            RawConnection peer = raw.accept().orElseThrow();
            raw.after(
                    Duration.ofNanos(expiry - transit - simulation.nowNanos()),
                    () -> peer.emit(Op.MPA_REPLY, Fields.NONE));
            End.settle(simulation);

            assertThat(timeOf("RX_DATA", events)).isEqualTo(expiry);
            List<CmEventType> heard = end.cmEvents();
            assertThat(end.qp().state() == QpState.RTS).isEqualTo(heard.contains(CmEventType.ESTABLISHED));
            assertThat(heard).singleElement().isIn(CmEventType.ESTABLISHED, CmEventType.UNREACHABLE);
        });
    }

    @Test
    @Tag("G2")
    void aSteadyStreamOfMessagesDoesNotHoldUpATimer() {
        forEachSeed("standard", (simulation, end, raw) -> {
            List<Event> events = new ArrayList<>();
            simulation.observe(events::add);
            end.host().listen(End.PORT, 0);
            End.settle(simulation);
            RawConnection peer = raw.connect(HERE);
            End.runFor(End.MOMENT, raw, simulation);
            long expiry = timeOf("PASS_ESTABLISH", events) + TIMEOUT.toNanos();
            peer.emitBytes(Bytes.utf8("MPA ID Req Frame").concat(Bytes.hex("40 01 0200")));
            for (long at = expiry - 50; at < expiry + 50; at++) {
                raw.after(Duration.ofNanos(at - simulation.nowNanos()), () -> peer.emitBytes(Bytes.hex("00")));
            }
            End.settle(simulation);

            assertThat(events).filteredOn(event -> is("RX_DATA", event)).hasSizeGreaterThan(40);
            assertThat(timeOf("ABORT_REQ", events)).isEqualTo(expiry);
        });
    }

    /** Here the adapter takes no lock, and bytes that are no FPDU are the QP's fault to raise. */
    @Test
    @Tag("G3")
    void streamingDataInFpduModeEndsTheConnectionWithoutDeadlock() {
        forEachSeed("standard", (simulation, end, raw) -> {
            RawConnection peer = end.acceptFrom(raw, End.PORT, simulation);
            end.receive(1, 8);

            peer.emitBytes(Bytes.hex("0012" + "ab".repeat(22)));
            end.host().after(Duration.ofNanos(1), () -> end.host().execute(end.qp()::disconnect));
            End.settle(simulation);

            assertThat(end.cmEvents()).containsExactly(CmEventType.DISCONNECTED);
            assertThat(end.statuses()).containsExactly(WcStatus.WR_FLUSH_ERR);
        });
    }

    @Test
    void theLastCommandsForAT3asHwtidDoNotHitItsNextConnection() {
        forEachSeed("cxgb3-t3a", (simulation, end, raw) -> {
            RawConnection peer = end.acceptFrom(raw, End.PORT, simulation);
            List<End> next = Stream.generate(() -> End.on(end.host())).limit(16).toList();
            end.qp().disconnect();
            End.runFor(End.MOMENT, raw, simulation);
            simulation.inject(new Fault.CplError("host", "RDMA_EC_STATUS", new CplStatus(1)));

            // The FIN ends the connection for the adapter, while its bad status makes the host send ABORT_REQ.
            peer.close();
            end.host().after(Duration.ofNanos(1), () -> connectInTurn(next));
            End.settle(simulation);

            assertThat(end.cmEvents()).containsExactly(CmEventType.DISCONNECTED);
            assertThat(next).allSatisfy(other -> assertThat(other.cmEvents()).containsExactly(CmEventType.REJECTED));
        });
    }

    @Test
    @Tag("EXT-6")
    void atomicsOfDifferentStreamsNeverInterleave() {
        try (Simulation simulation =
                Simulation.builder().link(INSTANT).concurrent(true).build()) {
            End server = End.on(simulation.host("server"));
            List<End> clients = IntStream.range(0, 4)
                    .mapToObj(i -> End.on(simulation.host("client" + i)))
                    .toList();
            for (int i = 0; i < clients.size(); i++) {
                QueuePair qp = server.pd().createQp("qp" + i, QpOptions.of(server.cq(), server.cq()));
                clients.get(i)
                        .connectTo(
                                new End(server.host(), server.pd(), server.channel(), server.cq(), qp, server.region()),
                                End.PORT + i,
                                simulation);
            }
            Operation add = new Operation.FetchAdd(server.region().remote(), 1, 0);
            for (End client : clients) {
                LongStream.range(0, 128)
                        .forEach(id -> client.qp()
                                .post(new SendRequest(id, add, client.region().sge(8 * id, 8))));
            }

            End.settle(simulation);

            assertThat(clients.stream()
                            .flatMap(client -> LongStream.range(0, 128)
                                    .mapToObj(id -> client.region().read(8 * id, 8)))
                            .map(word -> Long.reverseBytes(word.i64(0)))
                            .sorted())
                    .isEqualTo(LongStream.range(0, 512).boxed().toList());
        }
    }

    private static void connectInTurn(List<End> ends) {
        if (!ends.isEmpty()) {
            ends.get(0).qp().connect(THERE, ConnectOptions.DEFAULTS);
            ends.get(0).host().execute(() -> connectInTurn(ends.subList(1, ends.size())));
        }
    }

    private interface Story {
        void tell(Simulation simulation, End end, RawHost raw);
    }

    private static void forEachSeed(String profile, Story story) {
        for (long seed = 0; seed < SEEDS; seed++) {
            try (Simulation simulation =
                    Simulation.builder().seed(seed).link(INSTANT).build()) {
                End end = End.on(simulation.addHost("host", HERE.address(), End.profile(profile)));
                story.tell(simulation, end, simulation.addRawHost("raw", THERE.address()));
                simulation.tearDown();
                End.settle(simulation);
            } catch (AssertionError e) {
                throw new AssertionError("with seed " + seed, e);
            }
        }
    }

    private static long timeOf(String message, List<Event> events) {
        return events.stream()
                .filter(event -> is(message, event))
                .findFirst()
                .orElseThrow()
                .timeNanos();
    }

    private static boolean is(String message, Event event) {
        return event.detail() instanceof CplMessage cpl && cpl.name().equals(message);
    }
}
