package io.qpsim.streams.internal.tcp;

import static io.qpsim.streams.internal.tcp.TwoHosts.noise;
import static io.qpsim.wire.PacketPattern.ANY;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.trace.Event;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Op;
import io.qpsim.wire.Trigger;
import io.qpsim.wire.WireEvent;
import io.qpsim.wire.WireEvent.DropReason;
import io.qpsim.wire.WireEvent.Transmission;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TcpStackTest {
    private static final int SMALL_WINDOW = 16 << 10;

    private TwoHosts net = new TwoHosts();

    @Test
    void bothEndsUseTheSmallerMssAndKnowEachOthersIsn() {
        net.settingsB = settings(536, 65535, 15);
        net.connect();

        assertThat(List.of(net.a, net.b)).allSatisfy(end -> {
            assertThat(end.heard).containsExactly("established");
            assertThat(end.stream.mss()).isEqualTo(536);
        });
        assertThat(net.a.stream.sendIsn()).isEqualTo(net.b.stream.receiveIsn());
        assertThat(net.b.stream.sendIsn()).isEqualTo(net.a.stream.receiveIsn());
    }

    @Test
    void eachWriteStartsASegmentAndIsReceiptedOnce() {
        net.connect();
        net.a.write(noise(10));
        net.a.write(noise(1461));
        net.run.untilIdle();

        assertThat(net.sent("a", Op.TCP_DATA)).hasSize(3);
        assertThat(net.a.receipts).containsExactly(1L, 2L);
    }

    @Test
    void aCleanLinkNeedsNoRetransmission() {
        net.connect();
        net.a.write(noise(1 << 20));
        net.run.untilIdle();

        assertThat(net.b.bytes()).isEqualTo(noise(1 << 20));
        assertThat(net.count(Transmission.RETRANSMISSION)).isZero();
    }

    @Test
    void aHalfClosedConnectionStillCarriesDataTheOtherWay() {
        net.connect();
        net.a.stream.close();
        net.run.untilIdle();
        net.b.write(noise(5000));
        net.b.stream.close();
        net.run.untilIdle();

        assertThat(net.a.bytes()).isEqualTo(noise(5000));
        assertThat(net.a.heard).containsExactly("established", "close acknowledged", "peer closed");
        assertThat(net.b.heard).containsExactly("established", "peer closed", "close acknowledged");
    }

    @Test
    void thePortsOfAClosedConnectionCanBeUsedAgainAtOnce() {
        net.connect();
        net.a.stream.close();
        net.b.stream.close();
        net.run.untilIdle();
        net.connect();
        net.a.write(noise(10));
        net.run.untilIdle();

        assertThat(net.b.bytes()).isEqualTo(noise(10));
    }

    @Property(seed = "1", tries = 200)
    void anyWritesArriveInOrderAndBothEndsCloseUnderLossDuplicationAndDelay(
            @ForAll long seed,
            @ForAll @Size(max = 12) List<@IntRange(min = 1, max = 9000) Integer> fromA,
            @ForAll @Size(max = 12) List<@IntRange(min = 1, max = 9000) Integer> fromB,
            @ForAll @IntRange(max = 20) int lossPercent,
            @ForAll @IntRange(min = 1, max = 500_000) int delayMicros,
            @ForAll boolean smallWindow) {
        net = new TwoHosts(seed, TwoHosts.LATENCY);
        net.settingsA = new TcpSettings(1460, smallWindow ? SMALL_WINDOW : 256 << 10, 200_000_000, 30, 30);
        net.settingsB = net.settingsA;
        net.faults.arm(new Fault.Drop(Trigger.byChance(lossPercent / 100.0, ANY)));
        net.faults.arm(new Fault.Duplicate(Trigger.byChance(0.1, ANY)));
        net.faults.arm(new Fault.Delay(Trigger.byChance(0.2, ANY), Duration.ofNanos(1000L * delayMicros)));
        net.connect();
        net.b.reading = false;
        Bytes toB = writeAndClose(net.a, fromA);
        Bytes toA = writeAndClose(net.b, fromB);
        net.run.advance(Duration.ofSeconds(1));
        net.b.reading = true;
        net.b.read();
        net.run.untilIdle();

        assertThat(net.a.bytes()).isEqualTo(toA);
        assertThat(net.b.bytes()).isEqualTo(toB);
        assertThat(net.a.receipts)
                .isEqualTo(LongStream.rangeClosed(1, fromA.size()).boxed().toList());
        assertThat(List.of(net.a, net.b))
                .allSatisfy(end -> assertThat(end.heard)
                        .containsExactlyInAnyOrder("established", "peer closed", "close acknowledged"));
    }

    @ParameterizedTest
    @EnumSource(names = {"SYN", "SYN_ACK", "TCP_ACK", "FIN"})
    void theLossOfAnyControlSegmentIsMended(Op op) {
        Fault.Armed drop = net.faults.arm(new Fault.Drop(Trigger.nth(1, ANY.op(op))));
        net.connect();
        net.a.stream.close();
        net.run.untilIdle();

        assertThat(drop.hits()).isOne();
        assertThat(net.syns).isOne();
        assertThat(net.b.heard).containsExactly("established", "peer closed");
    }

    @Test
    void threeDuplicateAcksMendALossBeforeTheTimer() {
        net.connect();
        net.faults.arm(new Fault.Drop(Trigger.nth(2, ANY.op(Op.TCP_DATA))));
        net.a.write(noise(14600));
        net.run.advance(Duration.ofMillis(1));

        assertThat(net.b.bytes()).isEqualTo(noise(14600));
        assertThat(net.count(Transmission.RETRANSMISSION)).isOne();
    }

    @Test
    void retransmissionBacksOffToAMinuteAndThenGivesUp() {
        net.settingsA = settings(1460, 65535, 11);
        net.connect();
        net.faults.arm(new Fault.Drop(Trigger.every(ANY)));
        net.a.write(noise(10));
        net.run.untilIdle();

        assertThat(gapsInTenthsOfASecond(net.sent("a", Op.TCP_DATA)))
                .containsExactly(2L, 4L, 8L, 16L, 32L, 64L, 128L, 256L, 512L, 600L, 600L);
        assertThat(net.a.retransmissions).hasSize(11).startsWith(1).endsWith(11);
        assertThat(net.a.heard).containsExactly("established", "TIMED_OUT");
    }

    @Test
    void anUnansweredSynBacksOffFromASecondAndThenGivesUp() {
        net.faults.arm(new Fault.Drop(Trigger.every(ANY)));
        net.connect();

        assertThat(gapsInTenthsOfASecond(net.sent("a", Op.SYN))).containsExactly(10L, 20L, 40L, 80L, 160L, 320L);
        assertThat(net.a.heard).containsExactly("TIMED_OUT");
    }

    @Test
    void aRoundTripLongerThanTheFirstTimeoutIsLearnt() {
        net = new TwoHosts(1, Duration.ofMillis(750));
        net.connect();
        for (int i = 0; i < 5; i++) {
            net.a.write(noise(10));
            net.run.untilIdle();
        }

        assertThat(net.sent("a", Op.TCP_DATA)).hasSize(5);
    }

    @Test
    void aZeroWindowHoldsTheSenderForAsLongAsItsProbesAreAnswered() {
        fillTheWindow();
        net.run.advance(Duration.ofHours(1));

        assertThat(net.b.bytes().length()).isEqualTo(SMALL_WINDOW);
        assertThat(net.a.heard).containsExactly("established");

        net.b.read();
        net.run.advance(Duration.ofMillis(1));
        assertThat(net.b.bytes().length()).isEqualTo(SMALL_WINDOW + 100);
    }

    @Test
    void aProbeMakesUpForALostWindowUpdate() {
        fillTheWindow();
        Fault.Armed drop = net.faults.arm(new Fault.Drop(Trigger.nth(1, ANY.from("b"))));
        net.b.read();
        net.run.untilIdle();

        assertThat(drop.hits()).isOne();
        assertThat(net.b.bytes().length()).isEqualTo(SMALL_WINDOW + 100);
    }

    @Test
    void unansweredProbesEndInATimeout() {
        fillTheWindow();
        net.portB.beginOutage();
        net.run.untilIdle();

        assertThat(net.a.heard).containsExactly("established", "TIMED_OUT");
    }

    @Test
    void anMssAboveThePeersWindowDoesNotStallTheStream() {
        net.settingsA = settings(65495, 256 << 10, 15);
        net.settingsB = settings(65495, SMALL_WINDOW, 15);
        net.connect();
        net.a.write(noise(100_000));
        net.run.advance(Duration.ofMillis(100));

        assertThat(net.b.bytes()).isEqualTo(noise(100_000));
    }

    @Test
    void aRefusedSynResetsTheConnect() {
        net.listening = false;
        net.connect();

        assertThat(net.a.heard).containsExactly("RESET");
    }

    @Test
    void anAbortResetsThePeerAndTellsItsOwnHandlerNothing() {
        net.connect();
        net.a.write(noise(50_000));
        net.a.stream.abort(true);
        net.run.untilIdle();

        assertThat(net.a.heard).containsExactly("established");
        assertThat(net.b.heard).containsExactly("established", "RESET");
    }

    @Test
    void aForgottenConnectionAnswersDataWithOneReset() {
        net.connect();
        net.b.stream.abort(false);
        net.run.untilIdle();
        assertThat(net.a.heard).containsExactly("established");

        net.a.write(noise(10));
        net.run.untilIdle();
        assertThat(net.a.heard).containsExactly("established", "RESET");
        assertThat(net.count(DropReason.NO_CONNECTION)).isOne();
    }

    @Test
    void aResetFromAnEarlierConnectionIsIgnored() {
        net.connect();
        net.b.stream.abort(true);
        net.run.untilIdle();
        Bytes reset = ((WireEvent.Sent) net.sent("b", Op.RST).get(0).detail()).frame();
        net.connect();
        net.stackA.receive(reset);

        assertThat(net.a.heard).containsExactly("established");
        assertThat(net.count(DropReason.OUT_OF_WINDOW)).isOne();
    }

    @Test
    void aFrameThatIsNoTcpSegmentIsDropped() {
        net.stackA.receive(noise(100));

        assertThat(net.count(DropReason.BAD_FRAME)).isOne();
    }

    private void fillTheWindow() {
        net.settingsB = settings(1460, SMALL_WINDOW, 15);
        net.connect();
        net.b.reading = false;
        net.a.write(noise(SMALL_WINDOW));
        net.a.write(noise(100));
        net.run.advance(Duration.ofMillis(1));
    }

    private static TcpSettings settings(int mss, int window, int retries) {
        return new TcpSettings(mss, window, 200_000_000, retries, 6);
    }

    private static Bytes writeAndClose(TwoHosts.End end, List<Integer> sizes) {
        List<Bytes> writes = sizes.stream().map(TwoHosts::noise).toList();
        writes.forEach(end::write);
        end.stream.close();
        return writes.stream().reduce(Bytes.EMPTY, Bytes::concat);
    }

    private static List<Long> gapsInTenthsOfASecond(List<Event> events) {
        return IntStream.range(1, events.size())
                .mapToObj(i -> (events.get(i).timeNanos() - events.get(i - 1).timeNanos()) / 100_000_000)
                .toList();
    }
}
