package io.qpsim.streams.internal.port;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import org.junit.jupiter.api.Test;

class RoceDatagramsTest {
    /** A Send of rping's as rxe sent it: the headers that a socket hides, and the datagram. */
    private static final Bytes HIDDEN =
            Bytes.hex("02000000000202000000000308004500003cba8740004011fc23c0000203c0000202d33c12b700280000");

    private static final Bytes DATAGRAM = Bytes.hex("0400ffff000000118073f55e0000558efb977fa00000059f000000408cf3458f");

    private static final int IDENTIFICATION_AND_FLAGS = 18;

    @Test
    void theIcrcGivesAwayTheIdentificationThatLinuxChose() {
        Bytes frame = frameOf(DATAGRAM);

        assertThat(frame.i32(IDENTIFICATION_AND_FLAGS)).isEqualTo(HIDDEN.i32(IDENTIFICATION_AND_FLAGS));
        assertThat(frame.from(HIDDEN.length())).isEqualTo(DATAGRAM);
        assertThat(IbFrame.decodeEthernet(frame)).isInstanceOf(IbFrame.Sound.class);
    }

    @Test
    void aFlippedBitIsStillFound() {
        for (int bit = 8 * Header.BTH.size(); bit < 8 * DATAGRAM.length(); bit++) {
            byte[] damaged = DATAGRAM.toArray();
            damaged[bit / 8] ^= (byte) (1 << bit % 8);

            assertThat(IbFrame.decodeEthernet(frameOf(Bytes.wrap(damaged))))
                    .isEqualTo(new IbFrame.Unsound(Rules.PKT_4_ICRC, "the ICRC is wrong"));
        }
    }

    private static Bytes frameOf(Bytes datagram) {
        PortAddress from = new PortAddress(new Ipv4Address(HIDDEN.i32(26)), HIDDEN.u16(34));
        PortAddress to = new PortAddress(new Ipv4Address(HIDDEN.i32(30)), IbFrame.UDP_PORT);
        IbContent content = new IbContent(RoceDatagrams.packetIn(datagram).orElseThrow(), 0);
        return RoceDatagrams.received(from, "host", to.address(), new ConnectionId(from, to), content, datagram)
                .frame();
    }
}
