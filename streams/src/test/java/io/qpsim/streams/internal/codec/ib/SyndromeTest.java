package io.qpsim.streams.internal.codec.ib;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SyndromeTest {
    private static final int[] CREDITS = {
        0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048, 3072, 4096,
        6144, 8192, 12288, 16384, 24576, 32768
    };
    private static final double[] RNR_MILLIS = {
        655.36, 0.01, 0.02, 0.03, 0.04, 0.06, 0.08, 0.12, 0.16, 0.24, 0.32, 0.48, 0.64, 0.96, 1.28, 1.92, 2.56, 3.84,
        5.12, 7.68, 10.24, 15.36, 20.48, 30.72, 40.96, 61.44, 81.92, 122.88, 163.84, 245.76, 327.68, 491.52
    };

    @Tag("RSP-11")
    @Test
    void creditsFollowTheirTableAndRoundDown() {
        for (int code = 0; code < CREDITS.length; code++) {
            int most = code + 1 < CREDITS.length ? CREDITS[code + 1] - 1 : Integer.MAX_VALUE;

            assertThat(new Syndrome(code).credits()).hasValue(CREDITS[code]);
            assertThat(Syndrome.ack(CREDITS[code]))
                    .isEqualTo(Syndrome.ack(most))
                    .isEqualTo(new Syndrome(code));
        }
        assertThat(Syndrome.ACK_WITHOUT_CREDITS.credits()).isEmpty();
    }

    @Tag("REQ-8")
    @Test
    void rnrDelaysFollowTheirTable() {
        for (int code = 0; code < 32; code++) {
            assertThat(Syndrome.rnrNak(code).rnrDelayNanos()).isEqualTo(Math.round(RNR_MILLIS[code] * 1e6));
        }
    }

    @Test
    void everySyndromeIsOfOneKind() {
        IntStream.range(0, 256).mapToObj(Syndrome::new).forEach(syndrome -> {
            int bits = syndrome.bits();

            assertThat(syndrome.isAck()).isEqualTo(bits < 0x20);
            assertThat(syndrome.isRnrNak()).isEqualTo(bits >= 0x20 && bits < 0x40);
            assertThat(syndrome.isReserved()).isEqualTo((bits >= 0x40 && bits < 0x60) || bits > 0x64);
        });
    }
}
