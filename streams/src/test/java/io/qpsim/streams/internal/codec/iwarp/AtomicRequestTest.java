package io.qpsim.streams.internal.codec.iwarp;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.wire.Bytes;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AtomicRequestTest {
    @Test
    void aRequestGoesOnQueueOne() {
        AtomicRequest request = new AtomicRequest(AtomicRequest.Kind.CMP_SWAP, 3, 4, 5, 6, 7, 8, 9);
        Bytes header = Bytes.hex("00000002 00000003 00000004 0000000000000005"
                + "0000000000000006 0000000000000007 0000000000000008 0000000000000009");

        assertThat(request.segment(1))
                .isEqualTo(Bytes.hex("414a 00000000 00000001 00000001 00000000").concat(header));
        assertThat(AtomicRequest.decode(header)).isEqualTo(request);
    }

    @Test
    void aResponseGoesOnQueueThree() {
        AtomicRequest.Response response = new AtomicRequest.Response(3, -2);
        Bytes header = Bytes.hex("00000003 fffffffffffffffe");

        assertThat(response.segment(1))
                .isEqualTo(Bytes.hex("414b 00000000 00000003 00000001 00000000").concat(header));
        assertThat(AtomicRequest.Response.decode(header)).isEqualTo(response);
    }

    @Test
    void fetchAddDropsTheCarryOutOfAMaskBit() {
        assertThat(fetchAdd(1, 0x80).applyTo(0xFF)).isZero();
        assertThat(fetchAdd(1, 0).applyTo(0xFF)).isEqualTo(0x100);
    }

    @Property(seed = "1", tries = 300)
    void fetchAddAgreesWithAddingBitByBit(@ForAll long old, @ForAll long add, @ForAll long mask) {
        long expected = 0;
        long carry = 0;
        for (int bit = 0; bit < 64; bit++) {
            long sum = (old >>> bit & 1) + (add >>> bit & 1) + carry;
            expected |= (sum & 1) << bit;
            carry = (mask >>> bit & 1) == 1 ? 0 : sum >> 1;
        }

        assertThat(fetchAdd(add, mask).applyTo(old)).isEqualTo(expected);
    }

    @Test
    void cmpSwapComparesAndSwapsOnlyTheMaskedBits() {
        AtomicRequest swap = new AtomicRequest(AtomicRequest.Kind.CMP_SWAP, 0, 0, 0, 0xAAAA, 0xFF00, 0x9934, 0x00FF);

        assertThat(swap.applyTo(0x1234)).isEqualTo(0xAA34);
        assertThat(swap.applyTo(0x1235)).isEqualTo(0x1235);
    }

    private static AtomicRequest fetchAdd(long add, long mask) {
        return new AtomicRequest(AtomicRequest.Kind.FETCH_ADD, 0, 0, 0, add, mask, 0, -1);
    }
}
