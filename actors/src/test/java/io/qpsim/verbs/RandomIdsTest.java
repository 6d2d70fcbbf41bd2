package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.PortAddress;
import io.qpsim.wire.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** Two applications make any calls on ids, under any faults. Nothing may throw but a refusal, hang or leak. */
class RandomIdsTest {
    private static final Ipv4Address GROUP = new Ipv4Address(0xE0000001);

    @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyCallReturnsAndNothingLeaks(@ForAll("seeds") long seed) {
        run(seed, false);
    }

    @Property(tries = 6, seed = "2", shrinking = ShrinkingMode.OFF)
    void soItIsOnAThreadPool(@ForAll("seeds") long seed) {
        run(seed, true);
    }

    @Property(tries = 6, seed = "3", shrinking = ShrinkingMode.OFF)
    void aSeedGivesOneTrace(@ForAll("seeds") long seed) {
        assertThat(run(seed, false)).isEqualTo(run(seed, false));
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Choices.seeds();
    }

    /** Returns the hash of the trace. */
    static String run(long seed, boolean concurrent) {
        Choices choose = new Choices(seed, "test");
        try (Simulation simulation = Simulation.builder()
                .transport(choose.of(Transport.values()))
                .seed(seed)
                .concurrent(concurrent)
                .timeLimit(Duration.ofDays(1))
                .build()) {
            Host a = simulation.host("a");
            Host b = simulation.host("b");
            List<Application> applications =
                    List.of(new Application(a, b.address(), seed), new Application(b, a.address(), seed));
            simulation.inject(new Fault.Drop(Trigger.byChance(choose.of(0.0, 0.0, 0.2), PacketPattern.ANY)));
            simulation.inject(
                    new Fault.Delay(Trigger.byChance(choose.of(0.0, 0.3), PacketPattern.ANY), choose.pause()));
            simulation.inject(new Fault.Duplicate(Trigger.byChance(choose.of(0.0, 0.3), PacketPattern.ANY)));
            if (choose.oneIn(3)) {
                Duration at = choose.pause().plusNanos(choose.below(200_000));
                simulation
                        .inject(choose.<Fault>of(
                                new Fault.Device("b", choose.of(Fault.Device.Kind.values()), at),
                                new Fault.LinkDown("b", at, Optional.of(choose.pause()))))
                        .optional();
            }

            if (choose.oneIn(4)) {
                End.runFor(choose.pause().plusNanos(choose.below(50_000)), a, simulation);
            } else {
                End.settle(simulation);
                applications.forEach(application -> assertThat(application.calls)
                        .allSatisfy(call -> assertThat(call.result()).isPresent()));
            }
            simulation.tearDown();
            End.settle(simulation);
            return simulation.traceHash();
        }
    }

    /** It mostly takes the next step that an event calls for, so that connections get far. */
    private static final class Application {
        final List<Call> calls = new ArrayList<>();

        private final Host host;
        private final Ipv4Address peer;
        private final Choices choose;
        private final List<CmChannel> channels;
        private final List<CmId> ids = new ArrayList<>();
        private final Map<CmId, QueuePair> qps = new HashMap<>();
        private final PortSpace space;
        private int callsLeft = 80;

        Application(Host host, Ipv4Address peer, long seed) {
            this.host = host;
            this.peer = peer;
            choose = new Choices(seed, host.name());
            space = host.transport() == Transport.IWARP || seed % 4 != 0 ? PortSpace.TCP : PortSpace.UDP;
            channels = List.of(host.createCmChannel(), host.createCmChannel());
            listen();
            host.onReady(this::onReady);
            host.execute(this::tick);
        }

        private void tick() {
            attempt(this::act);
            if (callsLeft > 0) {
                host.after(choose.oneIn(4) ? choose.pause() : Duration.ofNanos(choose.below(10_000)), this::tick);
            }
        }

        private void onReady() {
            if (!choose.oneIn(5)) {
                channels.forEach(channel -> End.drain(channel::poll).forEach(event -> attempt(() -> answer(event))));
            }
            if (choose.oneIn(8)) {
                attempt(this::act);
            }
        }

        private void answer(CmEvent event) {
            CmId id = event.id().orElseThrow();
            ids.add(id);
            if (choose.oneIn(8)) {
                return;
            }
            switch (event.type()) {
                case ADDR_RESOLVED -> id.resolveRoute(TwoHosts.SECOND);
                case ROUTE_RESOLVED -> open(id, id::connect, id::connect);
                case CONNECT_REQUEST -> open(id, id::accept, id::accept);
                case CONNECT_RESPONSE -> id.establish();
                case DISCONNECTED -> id.disconnect();
                default -> {}
            }
        }

        private void open(
                CmId id, Function<ConnectOptions, Call> attached, BiFunction<Integer, ConnectOptions, Call> byNumber) {
            QueuePair qp = qps.containsKey(id) ? qps.get(id) : choose.oneIn(8) ? qps.get(choose.of(ids)) : null;
            qp = qp != null ? qp : newQp();
            qps.put(id, qp);
            if (choose.oneIn(3)) {
                calls.add(byNumber.apply(qp.address().qpn(), ConnectOptions.DEFAULTS));
            } else {
                calls.add(id.attach(qp));
                calls.add(attached.apply(ConnectOptions.DEFAULTS));
            }
        }

        private void act() {
            if (callsLeft-- <= 0) {
                return;
            }
            CmId id = ids.get(Math.max(0, ids.size() - 1 - choose.below(choose.of(2, 8, 100))));
            Optional<QueuePair> qp = Optional.ofNullable(qps.get(id));
            switch (choose.below(22)) {
                case 0 -> listen();
                case 1, 2 -> id.destroy();
                case 3, 4 -> id.disconnect();
                case 5 -> calls.add(id.reject(Bytes.EMPTY));
                case 6 -> open(id, id::accept, id::accept);
                case 7 -> id.notifyEstablished();
                case 8 -> id.establish();
                case 9 -> id.migrate(choose.of(channels));
                case 10 -> id.join(GROUP, choose.oneIn(2));
                case 11 -> id.leave(GROUP);
                case 12 -> qp.ifPresent(own -> calls.add(own.destroy()));
                case 13 ->
                    qp.ifPresent(own ->
                            calls.add(own.modify(QpAttributes.NONE.withState(choose.of(QpState.ERR, QpState.RESET)))));
                case 14 ->
                    qp.ifPresent(own -> calls.add(own.modify(
                            id.initQpAttributes(choose.of(QpState.INIT, QpState.RTR, QpState.RTS), own.type()))));
                case 15 ->
                    qp.ifPresent(own -> own.post(choose.of(
                            Work.recv(8), Work.write(Bytes.EMPTY).to(new RemoteAddress(0, new MemoryKey(1))))));
                case 16 -> shortcut();
                case 17 -> qp.ifPresent(QueuePair::disconnect);
                default ->
                    create().resolveAddress(
                                    new PortAddress(
                                            choose.of(peer, peer, peer, peer, host.address(), TwoHosts.NOBODY),
                                            End.PORT),
                                    TwoHosts.SECOND);
            }
        }

        /** A QP that connects by itself, and that later calls may give to an id as well. */
        private void shortcut() {
            QueuePair qp = newQp();
            qps.put(create(), qp);
            calls.add(qp.connect(
                    new PortAddress(peer, End.PORT), ConnectOptions.DEFAULTS.withAnswerToDisconnect(choose.oneIn(2))));
        }

        private QueuePair newQp() {
            return TwoHosts.qpOf(host, options -> options.withType(space == PortSpace.UDP ? QpType.UD : QpType.RC));
        }

        private void listen() {
            CmId id = create();
            id.bind(new PortAddress(choose.of(host.address(), TwoHosts.ANY), End.PORT));
            calls.add(id.listen(choose.of(0, 1)));
        }

        private CmId create() {
            CmId id = choose.of(channels).createId(space);
            ids.add(id);
            return id;
        }

        private static void attempt(Runnable call) {
            try {
                call.run();
            } catch (VerbsException refused) {
                assertThat(refused.errno()).isNotEqualTo(Errno.SUCCESS);
            }
        }
    }
}
