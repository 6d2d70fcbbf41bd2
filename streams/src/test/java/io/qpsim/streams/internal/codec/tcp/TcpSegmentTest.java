package io.qpsim.streams.internal.codec.tcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.tcp.TwoHosts;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class TcpSegmentTest {
    private static final PortAddress A = new PortAddress(new Ipv4Address(0xC0000201), 40000);
    private static final PortAddress B = new PortAddress(new Ipv4Address(0xC0000202), 7);
    private static final TcpSegment SYN =
            new TcpSegment(A, B, 1, 0, TcpSegment.SYN, 0xFFFF, new TcpSegment.Options(1460, 3), Bytes.utf8("abc"));

    @Test
    void aSynIsAnEthernetFrameWithBothChecksums() {
        assertThat(SYN.encode().toHex())
                .isEqualTo(Bytes.hex("0200c0000202 0200c0000201 0800"
                                + "4500 0033 0000 4000 4006 b6c1 c0000201 c0000202"
                                + "9c40 0007 00000001 00000000 7002 ffff 9f6a 0000 020405b4 01030303 616263")
                        .toHex());
    }

    @Property(seed = "1", tries = 200)
    void aSegmentSurvivesEncodingAndEthernetPadding(
            @ForAll int seq,
            @ForAll int ack,
            @ForAll @IntRange(max = 31) int flags,
            @ForAll @IntRange(max = 0xFFFF) int window,
            @ForAll @IntRange(min = -1, max = 14) int scale,
            @ForAll @Size(max = 50) byte[] payload) {
        TcpSegment.Options options = (flags & TcpSegment.SYN) == 0 ? null : new TcpSegment.Options(65495, scale);
        TcpSegment segment = new TcpSegment(A, B, seq, ack, flags, window, options, Bytes.wrap(payload));

        assertThat(TcpSegment.decode(segment.encode().concat(Bytes.hex("ffff")), true))
                .contains(segment);
    }

    @Test
    void anyFlippedBitAfterTheMacAddressesIsCaught() {
        for (int bit = 8 * 12; bit < 8 * SYN.encode().length(); bit++) {
            byte[] frame = SYN.encode().toArray();
            frame[bit / 8] ^= (byte) (1 << bit % 8);

            assertThat(TcpSegment.decode(Bytes.wrap(frame), true)).isEmpty();
        }
    }

    @Property(seed = "2", tries = 1000)
    void anyDamageGivesNothingOrASegmentInsideTheFrame(@ForAll long seed, @ForAll @IntRange(max = 40) int changes) {
        Random random = new Random(seed);
        byte[] damaged = SYN.withPayload(TwoHosts.noise(40)).encode().toArray();
        for (int i = 0; i < changes; i++) {
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(256);
        }
        Bytes frame =
                Bytes.wrap(damaged).slice(0, random.nextInt(4) == 0 ? random.nextInt(damaged.length) : damaged.length);

        assertThat(TcpSegment.decode(frame, false).stream())
                .allMatch(segment -> segment.payload().length() <= frame.length() - 54
                        && segment.has(TcpSegment.SYN) == (segment.options() != null));
    }
}
