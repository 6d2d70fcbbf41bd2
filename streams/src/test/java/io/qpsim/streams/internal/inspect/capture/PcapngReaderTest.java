package io.qpsim.streams.internal.inspect.capture;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.Captures;
import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PcapngReaderTest {
    /** A big-endian section with a simple packet and an unknown block, then a little-endian one with two interfaces. */
    private static final byte[] FILE = Bytes.hex("""
            0a0d0d0a 0000001c 1a2b3c4d 00010000 ffffffffffffffff 0000001c
            00000001 00000014 00650000 00000002 00000014
            00000003 00000014 00000005 61620000 00000014
            00000005 00000010 00000000 00000010
            0a0d0d0a 1c000000 4d3c2b1a 01000000 ffffffffffffffff 1c000000
            01000000 14000000 01000000 00000000 14000000
            01000000 20000000 f7000000 00000000 09000100 83000000 00000000 20000000
            06000000 24000000 01000000 00000000 0c000000 01000000 01000000 63000000 24000000
            02000000 24000000 00000700 00000000 0c000000 01000000 01000000 64000000 24000000
            """).toArray();

    @Test
    void eachSectionHasItsByteOrderAndEachInterfaceItsLinkAndClock() throws IOException {
        assertThat(Captures.frames(FILE))
                .containsExactly(
                        new Frame(1, 0, 101, Bytes.utf8("ab"), 3),
                        new Frame(2, 1_500_000_000, 247, Bytes.utf8("c"), 0),
                        new Frame(3, 12_000, 1, Bytes.utf8("d"), 0));
    }

    @Test
    void eachInterfaceAddsItsSignedOffsetToItsTimes() throws IOException {
        byte[] file = Bytes.hex("""
                0a0d0d0a 0000001c 1a2b3c4d 00010000 ffffffffffffffff 0000001c
                00000001 00000020 00010000 00000000 000e0008 0000000000000064 00000020
                00000006 00000020 00000000 00000000 00000005 00000000 00000000 00000020
                0a0d0d0a 1c000000 4d3c2b1a 01000000 ffffffffffffffff 1c000000
                01000000 28000000 01000000 00000000 0e000800 feffffffffffffff 09000100 00000000 28000000
                06000000 20000000 00000000 00000000 05000000 00000000 00000000 20000000
                """).toArray();
        assertThat(Captures.frames(file)).map(Frame::timeNanos).containsExactly(100_000_005_000L, 3_000_000_000L);
    }

    @Test
    void anyWrongByteOrCutEndsTheReadingAndThrowsNothing() throws IOException {
        int damaged = 0;
        for (int at = 24; at < FILE.length; at++) {
            for (int value : new int[] {0, 1, 8, 12, 0x7F, 0x80, 0xFC, 0xFF}) {
                byte[] file = value == 1 ? Arrays.copyOf(FILE, at) : FILE.clone();
                file[at - 1] = (byte) value;
                CaptureReader reader = Captures.open(file).orElseThrow();
                assertThat(Stream.generate(reader::next).takeWhile(Objects::nonNull))
                        .hasSizeLessThan(5);
                damaged += reader.damage().isPresent() ? 1 : 0;
            }
        }
        assertThat(damaged).isPositive();
    }
}
