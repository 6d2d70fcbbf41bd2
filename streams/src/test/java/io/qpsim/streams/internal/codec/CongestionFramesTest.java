package io.qpsim.streams.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Route;
import io.qpsim.streams.internal.codec.net.Ecn;
import io.qpsim.streams.internal.codec.net.PauseFrame;
import io.qpsim.wire.Bytes;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The CNP is from a ConnectX-4 Lx, by way of scapy's tests, and scapy made the other vectors. */
class CongestionFramesTest {
    private static final Bytes CNP = Bytes.hex("""
            e41d2dab2bc2 7cfe90643b32 0800 45c2003c718c4000401191610a0011010a001201
            000012b700280000 8100ffff4000011800000000 00000000000000000000000000000000 82fd002a""");

    @Test
    void ourCnpIsTheAdapters() {
        IbFrame real = ((IbFrame.Sound) IbFrame.decodeEthernet(CNP)).frame();
        assertThat(new IbFrame(real.route(), IbPacket.cnp(0x118)).encode()).isEqualTo(CNP);
    }

    @Test
    void aMarkChangesOnlyTheFieldAndTheIpChecksum() {
        assertThat(Ecn.marked(CNP).toHex())
                .isEqualTo(CNP.toHex().replace("45c2", "45c3").replace("9161", "9160"));
        assertThat(Ecn.ofFrame(CNP)).isEqualTo(Ecn.ECT_0);
    }

    @Test
    void aPauseIsForPriorityThree() {
        assertThat(PauseFrame.encode(0x0200_0000_0001L, 0xFFFF))
                .isEqualTo(Bytes.hex("0180c2000001 020000000001 8808 0101 0008 0000 0000 0000 ffff" + "00".repeat(34)));
    }

    @Test
    void twoQpsShareTheSourcePortThatLinuxGivesThem() {
        assertThat(List.of(Route.sourcePortOf(0, 0x11, 0x12), Route.sourcePortOf(0, 0x12, 0x11)))
                .containsOnly(0xC132);
    }
}
