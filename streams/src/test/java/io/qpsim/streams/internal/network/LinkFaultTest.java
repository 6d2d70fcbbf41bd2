package io.qpsim.streams.internal.network;

import static io.qpsim.wire.PacketPattern.ANY;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.config.internal.Condition;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Deframer;
import io.qpsim.streams.internal.codec.iwarp.Fpdu;
import io.qpsim.streams.internal.codec.iwarp.Framer;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.codec.iwarp.StartupContent;
import io.qpsim.streams.internal.tcp.TwoHosts;
import io.qpsim.trace.Event;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import io.qpsim.wire.WireEvent;
import io.qpsim.wire.WireEvent.DropReason;
import io.qpsim.wire.WireEvent.Transmission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkFaultTest {
    private static final MpaMode MODE = new MpaMode(true, true);
    private static final PacketPattern SENDS = ANY.op(Op.SEND);

    private TwoHosts net = new TwoHosts();

    @Test
    void framesQueueForTheLinkAndArriveAfterItsLatency() {
        net.connect();
        long start = net.run.now();
        net.a.write(TwoHosts.noise(2 * 1460));
        net.run.untilIdle();

        // 1538 bytes on the wire take 123.04 ns at 100 Gbit/s.
        assertThat(net.b.lastReceivedAt - start).isEqualTo(TwoHosts.LATENCY.toNanos() + 2 * 124);
    }

    @Test
    void nthHitsOnlyThoseMatchesAndThenDisarms() {
        Fault.Armed drop = net.faults.arm(new Fault.Drop(new Trigger(SENDS, List.of(4L, 2L), 1)));
        send(5, 100);

        assertThat(msnsHit()).containsExactly(2L, 4L);
        assertThat(List.of(drop.hits(), drop.matches(), net.count(DropReason.FAULT)))
                .containsExactly(2L, 4L, 2L);
        assertThat(net.faults.isEmpty()).isTrue();
        assertThat(received()).containsExactly(1, 2, 3, 4, 5);
    }

    @Test
    void aPatternPicksBySenderAndField() {
        Fault.Armed other = net.faults.arm(new Fault.Drop(Trigger.every(SENDS.from("b"))));
        net.faults.arm(new Fault.Drop(Trigger.nth(1, SENDS.from("a").to("b").where(Field.MSN, List.of(3L)))));
        send(5, 100);

        assertThat(msnsHit()).containsExactly(3L);
        assertThat(other.matches()).isZero();
    }

    @Test
    void chanceHitsItsShareAndTheSeedAloneDecidesWhich() {
        List<Long> hit = hitByChance(7, false);

        assertThat(hit).hasSizeBetween(70, 130);
        assertThat(hitByChance(7, true)).isEqualTo(hit);
        assertThat(hitByChance(8, false)).isNotEqualTo(hit);
    }

    @Test
    void aDuplicateIsDroppedByTheReceiver() {
        net.faults.arm(new Fault.Duplicate(Trigger.nth(1, SENDS)));
        send(2, 100);

        assertThat(net.count(Transmission.DUPLICATE)).isOne();
        assertThat(net.count(DropReason.DUPLICATE)).isOne();
        assertThat(received()).containsExactly(1, 2);
    }

    @Test
    void aDelayedPacketIsOvertakenButDeliveredInOrder() {
        net.faults.arm(new Fault.Delay(Trigger.nth(1, SENDS), Duration.ofMillis(5)));
        send(2, 100);

        assertThat(net.b.lastReceivedAt).isBetween(5_000_000L, 5_100_000L);
        assertThat(received()).containsExactly(1, 2);
    }

    /** With 480 bytes a marker lies in the header of the second FPDU. */
    @ParameterizedTest
    @ValueSource(ints = {0, 100, 480})
    void corruptionPassesTcpAndFailsTheCrc(int size) {
        net.faults.arm(new Fault.Corrupt(Trigger.nth(2, ANY)));
        send(3, size);

        assertThat(net.count(DropReason.BAD_FRAME)).isZero();
        assertThat(received()).containsExactly(1, Condition.BAD_CRC);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 100, 480})
    void aRewriteMendsEveryChecksum(int size) {
        net.faults.arm(new Fault.Rewrite(Trigger.nth(2, ANY), Fields.NONE.with(Field.MSN, 9L)));
        send(3, size);

        assertThat(received()).containsExactly(1, 9, 3);
    }

    @Test
    void aRewriteDoesNotUndoCorruption() {
        net.faults.arm(new Fault.Corrupt(Trigger.nth(1, SENDS)));
        net.faults.arm(new Fault.Rewrite(Trigger.nth(1, SENDS), Fields.NONE.with(Field.MSN, 9L)));
        send(1, 100);

        assertThat(received()).containsExactly(Condition.BAD_CRC);
    }

    @Test
    void aRewriteReachesStartUpFrames() {
        Bytes request = new MpaFrame(false, false, true, false, 1, null, Bytes.EMPTY).encode();
        net.faults.arm(new Fault.Rewrite(Trigger.every(ANY), Fields.NONE.with(Field.REVISION, 7L)));
        net.connect();
        net.a.write(request, StartupContent.of(request));
        net.run.untilIdle();

        assertThat(net.b.bytes()).isEqualTo(request.slice(0, 16).concat(Bytes.hex("40 07 0000")));
    }

    @ParameterizedTest
    @EnumSource(names = {"SEND", "TCP_ACK"})
    void aResetEndsBothEndsInPlaceOfThePacket(Op op) {
        net.connect();
        net.faults.arm(new Fault.Reset(Trigger.nth(2, ANY.op(op))));
        net.b.write(TwoHosts.noise(30_000));
        write(30, 1000);

        assertThat(net.a.heard).containsExactly("established", "RESET");
        assertThat(net.b.heard).containsExactly("established", "RESET");
        assertThat(net.count(Transmission.FORGED)).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"SYN", "SYN_ACK"})
    void aResetInTheHandshakeFailsTheConnect(Op op) {
        net.faults.arm(new Fault.Reset(Trigger.nth(1, ANY.op(op))));
        net.connect();

        assertThat(net.a.heard).containsExactly("RESET");
        assertThat(net.b.heard).isEqualTo(op == Op.SYN ? List.of() : List.of("RESET"));
    }

    @Test
    void aResetIsAcceptedAfterTrafficThatNoFaultWatched() {
        net.faults.arm(new Fault.Reset(Trigger.nth(1, ANY.op(Op.FIN))));
        net.connectFrom(1);
        TwoHosts.End a = net.a;
        TwoHosts.End b = net.b;
        net.connectFrom(2);
        net.a.stream.close();
        b.write(TwoHosts.noise(100));
        net.run.untilIdle();

        net.faults.arm(new Fault.Reset(Trigger.nth(1, ANY)));
        a.write(TwoHosts.noise(100));
        net.run.advance(Duration.ofMillis(1));

        assertThat(a.heard).containsExactly("established", "RESET");
        assertThat(b.heard).containsExactly("established", "RESET");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void nothingCrossesALinkUntilItsLastOutageEnds(boolean atSender) {
        Network.Port port = atSender ? net.portA : net.portB;
        net.connect();
        port.beginOutage();
        port.beginOutage();
        net.a.write(Bytes.utf8("hello"));
        net.run.advance(Duration.ofSeconds(1));
        port.endOutage();
        net.run.advance(Duration.ofSeconds(1));

        assertThat(port.isUp()).isFalse();
        assertThat(net.count(DropReason.LINK_DOWN))
                .isEqualTo(net.sent("a", Op.TCP_DATA).size());
        assertThat(net.b.bytes()).isEqualTo(Bytes.EMPTY);

        port.endOutage();
        net.run.untilIdle();
        assertThat(net.b.bytes()).isEqualTo(Bytes.utf8("hello"));
    }

    private List<Long> hitByChance(long seed, boolean withAnotherFault) {
        net = new TwoHosts(seed, TwoHosts.LATENCY);
        if (withAnotherFault) {
            net.faults.arm(new Fault.Duplicate(Trigger.byChance(0.5, ANY.op(Op.SYN))));
        }
        net.faults.arm(new Fault.Delay(Trigger.byChance(0.25, SENDS), Duration.ofNanos(1)));
        send(400, 0);
        return msnsHit();
    }

    private void send(int count, int size) {
        net.connect();
        write(count, size);
    }

    private void write(int count, int size) {
        Framer framer = new Framer(MODE);
        for (int msn = 1; msn <= count; msn++) {
            Fpdu fpdu = framer.frame(DdpSegment.finish(DdpSegment.untagged(Opcode.SEND, true, 0, msn, 0, size)));
            net.a.write(fpdu.bytes(), fpdu);
        }
        net.run.untilIdle();
    }

    /** The MSN of each segment that reached {@code b}, or the condition of a fault. */
    private List<Object> received() {
        List<Object> found = new ArrayList<>();
        new Deframer(MODE)
                .feed(net.b.bytes(), segment -> found.add(segment.msn()), fault -> found.add(fault.condition()));
        return found;
    }

    private List<Long> msnsHit() {
        return net.sent("a", Op.SEND).stream()
                .map(Event::detail)
                .map(WireEvent.Sent.class::cast)
                .filter(sent -> !sent.faults().isEmpty())
                .map(sent -> sent.packet().get(Field.MSN).orElseThrow())
                .toList();
    }
}
