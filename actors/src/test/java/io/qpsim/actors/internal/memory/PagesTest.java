package io.qpsim.actors.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.wire.Bytes;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PagesTest {
    private static final long TEBIBYTE = 1L << 40;

    @Test
    void oneByteIsFoundInATebibyte() {
        Pages pages = new Pages(0, TEBIBYTE);
        assertThat(pages.mismatch(0, Bytes.hex("00"), TEBIBYTE)).isEqualTo(-1);

        pages.write(TEBIBYTE - 70_000, Bytes.hex("01"));

        assertThat(pages.mismatch(5, Bytes.hex("00"), TEBIBYTE - 5)).isEqualTo(TEBIBYTE - 70_005);
    }

    @Test
    void unitsLongerThanAPageAreComparedPastTheEndOfBoth() {
        byte[] unit = new byte[40_000];
        unit[unit.length - 1] = 1;
        Pages pages = new Pages(0, TEBIBYTE);
        pages.fill(0, TEBIBYTE, Bytes.wrap(unit), TEBIBYTE);

        assertThat(pages.mismatch(0, Bytes.wrap(unit).concat(Bytes.hex("00")), TEBIBYTE))
                .isEqualTo(79_999);
    }

    @Test
    void skippingFindsWhatReadingEveryByteFinds() {
        SplittableRandom random = new SplittableRandom(1);
        int size = 120_000;
        for (int trial = 0; trial < 300; trial++) {
            Bytes unit = Bytes.hex("000102").slice(0, random.nextInt(1, 4));
            Pages pages = new Pages(0, size);
            pages.fill(0, size, unit, random.nextBoolean() ? size : random.nextInt(size));
            for (int writes = random.nextInt(5); writes > 0; writes--) {
                pages.write(random.nextInt(size), Bytes.wrap(new byte[] {(byte) random.nextInt(2)}));
            }
            int offset = 3 * random.nextInt(size / 3);
            byte[] all = new byte[random.nextInt(size - offset + 1)];
            pages.read(offset, all.length, all, 0);
            long first = IntStream.range(0, all.length)
                    .filter(i -> all[i] != unit.u8(i % unit.length()))
                    .findFirst()
                    .orElse(-1);

            assertThat(pages.mismatch(offset, unit, all.length))
                    .as("trial %d", trial)
                    .isEqualTo(first);
        }
    }
}
