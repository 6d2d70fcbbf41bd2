package io.qpsim.streams.internal.codec.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.wire.Bytes;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class InternetChecksumTest {
    @Test
    void theExampleOfRfc1071() {
        assertThat(InternetChecksum.of(0, Bytes.hex("0001 f203 f4f5 f6f7"))).isEqualTo(~0xddf2 & 0xFFFF);
    }

    @Property(tries = 200, seed = "1")
    void itEqualsThePlainSumOfWords(@ForAll byte[] array) {
        long sum = 0;
        for (int i = 0; i < array.length; i++) {
            sum += (array[i] & 0xFF) << (i % 2 == 0 ? 8 : 0);
            sum = (sum & 0xFFFF) + (sum >>> 16);
        }
        assertThat(InternetChecksum.of(0, Bytes.wrap(array))).isEqualTo(~sum & 0xFFFF);
    }
}
