package io.qpsim.actors.internal.iwarp.cpl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.qpsim.codes.CplStatus;
import io.qpsim.verbs.CplMessage;
import io.qpsim.wire.Bytes;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CplTest {
    private static final int TID = 0x2A;
    private static final CplStatus STATUS = new CplStatus(0x63);
    private static final Cpl.Tuple TUPLE = new Cpl.Tuple(0x1111, 0x2222, 0x33333333, 0x44444444);
    private static final String ENDS = " 11112222 33333333 44444444 ";

    /** Every field has a value of its own, so that one at a wrong offset shows. */
    static Stream<Arguments> layouts() {
        Bytes data = Bytes.hex("abcd");
        return Stream.of(
                arguments(
                        new Cpl.PassOpenReq(TID, 1, 2, 3, 4, 5, 6, 7, 8),
                        "01000000 00000000 0100002A 00010002 00000003 00000004 00000005 00000006 00000007 00000008"),
                arguments(
                        new Cpl.PassAcceptRpl(TID, 1, 2, 3, 4, 5),
                        "01000000 00000000 0200002A 00000001 00000002 00000003 00000004 00000005"),
                arguments(
                        new Cpl.ActOpenReq(0x10000, 1, 2, 3, 4, 5, 6, 7, 8),
                        "01000000 00000000 03010000 00010002 00000003 00000004 00000005 00000006 00000007 00000008"),
                arguments(
                        new Cpl.SetTcbField(TID, 1, 2, 3, 4, 5),
                        "01000000 00002A00 0500002A 01020003 00000000 00000004 00000000 00000005"),
                arguments(new Cpl.CloseConReq(TID), "09000000 00002A00 0800002A 00000000"),
                arguments(new Cpl.CloseListsrvReq(TID, 1), "01000000 00000000 0900002A 00010000"),
                arguments(new Cpl.AbortReq(TID, 2), "0B000000 00002A00 0A00002A 00000000 00020000 00000000"),
                arguments(new Cpl.AbortRpl(TID, 1), "0F000000 00002A00 0B00002A 00000000 00010000 00000000"),
                arguments(new Cpl.RxDataAck(TID, 1 << 28 | 20), "01000000 00000000 0D00002A 10000014"),
                arguments(new Cpl.TidRelease(TID), "01000000 00000000 1A00002A 00000000"),
                arguments(
                        new Cpl.TxData(TID, 2, 1 << 18, 3, 4, data),
                        "0D200000 00002A00 00000002 00040000 00000003 00000004 abcd"),
                arguments(new Cpl.CloseListsrvRpl(TID, STATUS), "2000002A 00000063"),
                arguments(new Cpl.PeerClose(TID, 1), "2600002A 00000001"),
                arguments(new Cpl.SetTcbRpl(TID, STATUS), "2D00002A 00000063"),
                arguments(new Cpl.AbortReqRss(TID, STATUS), "3000002A 00000000 00630000 00000000"),
                arguments(new Cpl.AbortRplRss(TID, STATUS), "3100002A 00000000 00630000 00000000"),
                arguments(new Cpl.CloseConRpl(TID, STATUS, 1, 2), "3200002A 00000063 00000001 00000002"),
                arguments(new Cpl.RxData(TID, 2, 3, 4, 5, STATUS, data), "3900002A 00000002 00000003 00040563 abcd"),
                arguments(new Cpl.ActOpenRpl(TID, TUPLE, 1, STATUS), "4000002A" + ENDS + "00000001 00000063"),
                arguments(new Cpl.PassOpenRpl(TID, TUPLE, STATUS), "4100002A" + ENDS + "00000000 00000063"),
                arguments(
                        new Cpl.ActEstablish(TID, TUPLE, 1, 2, 3, 4, 5),
                        "5000002A" + ENDS + "00000001 00020003 00000004 00000005"),
                arguments(
                        new Cpl.PassEstablish(TID, TUPLE, 1, 2, 3, 4, 5),
                        "5100002A" + ENDS + "00000001 00020003 00000004 00000005"),
                arguments(
                        new Cpl.PassAcceptReq(TID, TUPLE, 1, 2, 3, 0xAAAA_AAAA_AAAAL, 4, 0xBBBB_BBBB_BBBBL, 5),
                        "7000002A" + ENDS + "00000001 00020300 AAAAAAAA AAAA0004 BBBBBBBB BBBB0000 00000005 00000000"),
                arguments(new Cpl.TxDmaAck(TID, 1, 2, 3), "A000002A 00010000 00000002 00000003"),
                arguments(new Cpl.RdmaTerminate(TID, 1, 2, data), "00000001 00000002 abcd"),
                arguments(new Cpl.RdmaEcStatus(TID, STATUS), "A500002A 00000063"));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void aMessageHasTheDriversLayout(Cpl message, String words) {
        assertThat(message.encode().toHex()).isEqualTo(Bytes.hex(words).toHex());
    }

    @Test
    void noMessageLacksATestOfItsLayout() {
        assertThat(layouts().map(row -> ((Cpl) row.get()[0]).name()))
                .containsExactlyInAnyOrderElementsOf(CplMessage.catalog().keySet());
    }

    @ParameterizedTest
    @CsvSource({"256, 2, 216", "1499, 7, 1452", "1500, 8, 1460", "9000, 14, 8960", "65535, 15, 9560", "88, 1, 128"})
    void theMssComesFromTheHighestMtuIndexThatFits(int mtu, int index, int mss) {
        assertThat(OptionWords.opt0h(mtu, 65535, 0) >>> 28).isEqualTo(index);
        assertThat(OptionWords.mssOfTcpOpt(index << 12)).isEqualTo(mss);
    }

    @ParameterizedTest
    @CsvSource({"65535, 0", "65536, 1", "262140, 2", "262144, 3"})
    void theWindowScaleIsTheSmallestThatCoversTheWindow(int window, int scale) {
        assertThat(OptionWords.opt0h(1500, window, 0) >> 18 & 0xF).isEqualTo(scale);
    }
}
