package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.LinkSettings;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** An application on InfiniBand or RoCE makes any calls, and faces another like it or a hostile peer. */
class IbRandomCallsTest {
    private static final PacketPattern CM_MESSAGES =
            PacketPattern.ANY.op(Op.CM_REQ, Op.CM_REP, Op.CM_RTU, Op.CM_REJ, Op.CM_DREQ, Op.CM_DREP);

    @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
    void lostAndRepeatedCmMessagesLeakNothing(@ForAll("seeds") long seed) {
        faceAnother(seed, false);
    }

    @Property(tries = 40, seed = "2", shrinking = ShrinkingMode.OFF)
    void badInputHarmsOnlyItsOwnConnection(@ForAll("seeds") long seed) {
        faceAHostilePeer(seed, false);
    }

    @Property(tries = 4, seed = "3", shrinking = ShrinkingMode.OFF)
    void bothHoldOnAThreadPool(@ForAll("seeds") long seed) {
        faceAnother(seed, true);
        faceAHostilePeer(seed, true);
    }

    @Property(tries = 3, seed = "4", shrinking = ShrinkingMode.OFF)
    void aSeedGivesOneTrace(@ForAll("seeds") long seed) {
        assertThat(faceAnother(seed, false)).isEqualTo(faceAnother(seed, false));
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Choices.seeds();
    }

    /** Returns the hash of the trace. */
    static String faceAnother(long seed, boolean concurrent) {
        Choices choose = new Choices(seed, "test");
        try (Simulation simulation = simulation(seed, choose, concurrent)) {
            Host a = simulation.host("a");
            Host b = simulation.host("b");
            List<RandomIbApplication> applications =
                    List.of(new RandomIbApplication(a, seed), new RandomIbApplication(b, seed));
            applications.get(0).start(b.address(), applications.get(1).keys());
            applications.get(1).start(a.address(), applications.get(0).keys());
            PacketPattern pattern = choose.of(CM_MESSAGES, CM_MESSAGES, PacketPattern.ANY);
            simulation.inject(new Fault.Drop(Trigger.byChance(choose.of(0.0, 0.1, 0.4, 0.9), pattern)));
            simulation.inject(new Fault.Duplicate(Trigger.byChance(choose.of(0.0, 0.3), pattern)));
            simulation.inject(new Fault.Delay(Trigger.byChance(choose.of(0.0, 0.3), pattern), choose.pause()));
            if (choose.oneIn(4)) {
                Optional<Duration> lasting = Optional.of(choose.pause()).filter(pause -> choose.oneIn(2));
                simulation.inject(choose.<Fault>of(
                        new Fault.LinkDown("b", choose.pause(), lasting),
                        new Fault.Crash("b", choose.pause(), lasting)));
            }

            // Tear-down must also cope with calls and messages that are still under way.
            if (choose.oneIn(4)) {
                End.runFor(choose.pause().plusNanos(choose.below(50_000)), a, simulation);
            } else {
                End.settle(simulation);
                applications.subList(0, b.hasCrashed() ? 1 : 2).forEach(RandomIbApplication::assertThatNothingHangs);
            }

            simulation.tearDown();
            End.settle(simulation);
            applications.forEach(RandomIbApplication::assertThatForbiddenMemoryIsUntouched);
            return simulation.traceHash();
        }
    }

    static void faceAHostilePeer(long seed, boolean concurrent) {
        Choices choose = new Choices(seed, "test");
        try (Simulation simulation = simulation(seed, choose, concurrent)) {
            Host host = simulation.host("host");
            End bystander = End.on(host);
            End friend = End.on(simulation.host("friend"));
            friend.connectTo(bystander, End.PORT + 1, simulation);
            RawHost raw = simulation.addRawHost("raw", End.address(3));
            RandomIbApplication application = new RandomIbApplication(host, seed);
            RandomIbPeer peer = new RandomIbPeer(raw, seed, application.keys());
            for (int i = choose.of(2, 8); i > 0; i--) {
                QueuePair qp = application.createQp(choose.oneIn(4) ? QpType.RC : choose.of(QpType.values()));
                Pairing pairing = Pairing.any(choose, 14, choose.below(8), choose.below(8));
                pairing.apply(qp, peer.face(qp, pairing));
            }
            End.settle(simulation);
            application.start(raw.address(), application.keys());
            peer.start();

            End.settle(simulation);

            application.assertThatNothingHangs();
            application.assertThatForbiddenMemoryIsUntouched();
            friend.region().write(0, Bytes.utf8("unharmed"));
            bystander.receive(1, 8);
            friend.post(1, new Operation.Send(), 8);
            End.settle(simulation);
            assertThat(bystander.statuses()).containsExactly(WcStatus.SUCCESS);
            assertThat(bystander.region().read(0, 8)).isEqualTo(Bytes.utf8("unharmed"));
            assertThat(bystander.cmEvents()).isEmpty();
            simulation.tearDown();
            End.settle(simulation);
        }
    }

    private static Simulation simulation(long seed, Choices choose, boolean concurrent) {
        LinkSettings link = choose.link();
        return Simulation.builder()
                .seed(seed)
                .transport(choose.of(Transport.ROCE, Transport.IB))
                .link(new LinkSettings(link.latency(), link.bitsPerSecond(), choose.of(1500, 9000)))
                .timeLimit(Duration.ofDays(365))
                .concurrent(concurrent)
                .build();
    }
}
