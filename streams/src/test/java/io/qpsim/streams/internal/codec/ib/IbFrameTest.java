package io.qpsim.streams.internal.codec.ib;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.Rules;
import io.qpsim.wire.Bytes;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IbFrameTest {
    private static final String MACS = "020000000002 020000000003";
    private static final int ETHERNET = 14;

    /** All but I7 are from real adapters. Each has the bits that its ICRC leaves out, as {@code byte:mask}. */
    enum Vector {
        I1("RC ACKNOWLEDGE", "0:f0 12:ff", "0002000400070001 1140ffff0087040800d40a55 1f000001 a8035550 3081"),
        I2("RC READ_REQUEST", "0:f0 12:ff", """
                00020012000a000c 0c40ffff0000002980f6db68 000055c1740eb5f000013f1200000040 81f6149b 5d00"""),
        I3("UD SEND Only", "0:ff 1:ff 2:ff 3:ff 4:ff 5:ff 6:ff 7:ff 8:0f 9:ff 10:ff 11:ff 15:ff 52:ff", """
                0003c00000210004 6000000000541b00 fe800000000000000002c9020024f636 ff12401bffff000000000000ffffffff
                6440ffff00ffffff000020af 00000b1b00000405
                08060000002008001404000180000405fe800000000000000002c9020024f6360a000122
                0000000000000000000000000000000000000000 0a00003a bd6bd6a8 8883"""),
        I4("RC ACKNOWLEDGE", "15:ff 22:ff 24:ff 25:ff 40:ff 41:ff 46:ff", MACS + """
                0800 456a00304dfe40004011afc9ac11f238ac11f22f f7c712b7001c0000
                1140ffff00000139006af7e4 00000001 c87bcd56"""),
        I5("RC WRITE Only", "15:ff 22:ff 24:ff 25:ff 40:ff 41:ff 46:ff", MACS + """
                0800 45020054469640004011b775ac11f22fac11f238 f7c712b700400000 0a60ffff00000169806af7e5
                000055f4e59cedb00001350d00000016 74657874737472696e67646f67686868686867686767 0000 825ff40c"""),
        I6("RC ACKNOWLEDGE", "14:0f 15:ff 16:ff 17:ff 21:ff 58:ff", MACS + """
                8915 6020000000141b40 00000000000000000000ffffac11f22f 00000000000000000000ffffac11f238
                1140ffff0000012800fed276 1f000000 16b3cd16"""),
        I7("XRC SEND Only", "0:f0 12:ff", "0002000200080001 a440ffff0000001280000001 00000007 61626364 7f7452e3 bf61");

        private final String opcode;
        private final String masked;
        private final String hex;

        Vector(String opcode, String masked, String hex) {
            this.opcode = opcode;
            this.masked = masked;
            this.hex = hex;
        }

        Bytes bytes() {
            return Bytes.hex(hex);
        }

        boolean isNative() {
            return !hex.startsWith(MACS);
        }

        IbFrame.Decoded decode(Bytes bytes) {
            return isNative() ? IbFrame.decodeNative(bytes) : IbFrame.decodeEthernet(bytes);
        }

        IbFrame frame() {
            return ((IbFrame.Sound) decode(bytes())).frame();
        }

        /** Where its BTH is. */
        int start() {
            return end() - frame().packet().bytes().length();
        }

        /** Where its ICRC is. */
        int end() {
            return bytes().length() - IbFrame.ICRC - (isNative() ? IbFrame.VCRC : 0);
        }
    }

    @Tag("PKT-4")
    @ParameterizedTest
    @EnumSource
    void aVectorPassesItsCrcsAndIsEncodedAgain(Vector vector) {
        assertThat(vector.frame().packet().opcode()).hasToString(vector.opcode);
        assertThat(vector.frame().encode().toHex()).isEqualTo(vector.bytes().toHex());
    }

    @Tag("PKT-4")
    @ParameterizedTest
    @EnumSource
    void theIcrcCoversEveryBitButTheMaskedOnes(Vector vector) {
        Map<Integer, Integer> masks = new HashMap<>();
        for (String place : vector.masked.split(" ", -1)) {
            String[] parts = place.split(":", -1);
            masks.put(Integer.parseInt(parts[0]), Integer.parseInt(parts[1], 16));
        }
        int icrc = vector.bytes().i32(vector.end());
        for (int at = 0; at < vector.end(); at++) {
            int mask = !vector.isNative() && at < ETHERNET ? 0xFF : masks.getOrDefault(at, 0);
            for (int bit = 1; bit < 0x100; bit <<= 1) {
                Bytes changed = flipped(vector.bytes(), at, bit).slice(0, vector.end());

                assertThat(IbFrame.icrcOf(changed, vector.isNative(), vector.start()) == icrc)
                        .as("the ICRC survives a change to bit 0x%x of byte %d", bit, at)
                        .isEqualTo((mask & bit) != 0);
            }
        }
    }

    @Tag("PKT-4")
    @Test
    void theVcrcHasItsCheckValueAndCoversEveryBit() {
        assertThat(Vcrc.of(Bytes.utf8("123456789"))).isEqualTo(0x0A3D);
        byte[] noise = new byte[600];
        new Random(1).nextBytes(noise);
        for (int length = 0; length < noise.length; length++) {
            Bytes bytes = Bytes.wrap(noise).slice(0, length);
            assertThat(Vcrc.of(bytes)).isEqualTo(Vcrc.update(0xFFFF, bytes) ^ 0xFFFF);
        }
        for (int bit = 0; bit < 8 * Vector.I1.bytes().length(); bit++) {
            assertThat(Vcrc.holds(flipped(Vector.I1.bytes(), bit / 8, 1 << (bit % 8))))
                    .isFalse();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCorruptedFrameFailsItsIcrcAndNothingElse(Vector vector) {
        assertRefused(vector.decode(vector.frame().encodeCorrupted()), Rules.PKT_4_ICRC);
    }

    @ParameterizedTest
    @EnumSource(names = {"I1", "I2", "I3", "I7"})
    void bareBytesAreSealedWithARightOrAWrongIcrc(Vector vector) {
        Bytes bare = vector.bytes().slice(0, vector.end());

        assertThat(IbFrame.sealNative(bare, false)).isEqualTo(vector.bytes());
        assertRefused(IbFrame.decodeNative(IbFrame.sealNative(bare, true)), Rules.PKT_4_ICRC);
    }

    @Tag("PKT-2")
    @Test
    void theLengthsAndThePadFollowThePayload() {
        for (int size : new int[] {0, 1, 2, 3, 4, 5, 255, 4095, 4096}) {
            IbPacket packet = IbPacket.builder(IbOpcode.of(0x04), size)
                    .payload(Bytes.utf8("x".repeat(size)))
                    .build();
            int padded = (size + 3) / 4 * 4;
            Bytes local = new IbFrame(Vector.I1.frame().route(), packet).encode();
            Bytes global = new IbFrame(Vector.I3.frame().route(), packet).encode();
            Bytes roce = new IbFrame(Vector.I4.frame().route(), packet).encode();

            assertThat(packet.get(IbField.PAD_CNT)).isEqualTo(padded - size);
            assertThat(packet.bytes().from(12 + size).toArray()).isEqualTo(new byte[padded - size]);
            assertThat(4 * local.u16(4)).isEqualTo(8 + 12 + padded + 4).isEqualTo(local.length() - 2);
            assertThat(4 * global.u16(4)).isEqualTo(global.length() - 2);
            assertThat(global.u16(12)).isEqualTo(12 + padded + 4);
            assertThat(roce.u16(ETHERNET + 2)).isEqualTo(roce.length() - ETHERNET);
            assertThat(roce.u16(ETHERNET + 24)).isEqualTo(8 + 12 + padded + 4);
        }
    }

    @Tag("PKT-2")
    @Test
    void aLengthThatDisagreesIsRefused() {
        assertRefused(resealed(Vector.I1, 5, 1), Rules.PKT_2_LENGTHS);
        assertRefused(resealed(Vector.I3, 13, 4), Rules.PKT_2_LENGTHS);
        assertRefused(IbFrame.decodeEthernet(flipped(Vector.I4.bytes(), ETHERNET + 25, 4)), Rules.PKT_2_LENGTHS);
        assertRefused(IbFrame.decodeEthernet(flipped(Vector.I6.bytes(), ETHERNET + 4, 1)), Rules.PKT_2_LENGTHS);
    }

    @Test
    void anotherLinkVersionOrARawPacketIsRefused() {
        assertRefused(resealed(Vector.I1, 0, 1), Rules.PKT_5_SILENT_DROP);
        assertRefused(resealed(Vector.I1, 1, 2), Rules.PKT_5_SILENT_DROP);
    }

    @Test
    void aGrhOfAnotherVersionOrProtocolIsRefused() {
        assertRefused(resealed(Vector.I3, 8, 0x20), Rules.PKT_1_HEADERS);
        assertRefused(resealed(Vector.I3, 14, 1), Rules.PKT_1_HEADERS);
    }

    @Test
    void aPacketTooShortForItsOpcodeIsRefused() {
        assertRefused(resealed(Vector.I1, 8, 0x11 ^ 0x12), Rules.PKT_1_HEADERS);
    }

    @Test
    void ethernetsPadIsPassedOver() {
        for (Vector vector : new Vector[] {Vector.I4, Vector.I6}) {
            assertThat(vector.decode(vector.bytes().concat(Bytes.hex("0000"))))
                    .isEqualTo(new IbFrame.Sound(vector.frame()));
        }
    }

    @Test
    void fieldsAreWhereAnAdapterPutsThem() {
        IbPacket write = Vector.I5.frame().packet();

        assertThat(IbPacket.builder(IbOpcode.of(0x0A), 22)
                        .set(IbField.DEST_QP, 0x169)
                        .set(IbField.ACK_REQ, true)
                        .set(IbField.PSN, 0x6AF7E5)
                        .set(IbField.VA, 0x55F4E59CEDB0L)
                        .set(IbField.R_KEY, 0x1350D)
                        .set(IbField.DMA_LENGTH, 22)
                        .payload(write.payload())
                        .build())
                .isEqualTo(write);
        assertThat(Vector.I1.frame().packet().get(IbField.SYNDROME)).isEqualTo(0x1F);
        assertThat(Vector.I1.frame().packet().get(IbField.MSN)).isEqualTo(1);
        assertThat(Vector.I3.frame().packet().get(IbField.Q_KEY)).isEqualTo(0xB1B);
        assertThat(Vector.I3.frame().packet().get(IbField.SRC_QP)).isEqualTo(0x405);
        assertThat(Vector.I7.frame().packet().get(IbField.XRC_SRQ)).isEqualTo(7);
    }

    @Test
    void aUdReceiveOpensWithTheGrhOrTheIpHeader() {
        assertThat(Vector.I1.frame().globalHeader(Vector.I1.bytes())).isEqualTo(Bytes.EMPTY);
        assertThat(Vector.I3.frame().globalHeader(Vector.I3.bytes()))
                .isEqualTo(Vector.I3.bytes().slice(8, 40));
        assertThat(Vector.I6.frame().globalHeader(Vector.I6.bytes()))
                .isEqualTo(Vector.I6.bytes().slice(ETHERNET, 40));
        assertThat(Vector.I4.frame().globalHeader(Vector.I4.bytes()))
                .isEqualTo(Bytes.wrap(new byte[20]).concat(Vector.I4.bytes().slice(ETHERNET, 20)));
    }

    private static IbFrame.Decoded resealed(Vector vector, int at, int bits) {
        return IbFrame.decodeNative(
                IbFrame.sealNative(flipped(vector.bytes(), at, bits).slice(0, vector.end()), false));
    }

    static Bytes flipped(Bytes bytes, int at, int bits) {
        byte[] changed = bytes.toArray();
        changed[at] ^= (byte) bits;
        return Bytes.wrap(changed);
    }

    private static void assertRefused(IbFrame.Decoded decoded, Rule rule) {
        assertThat(decoded)
                .isInstanceOfSatisfying(
                        IbFrame.Unsound.class,
                        unsound -> assertThat(unsound.rule()).isEqualTo(rule));
    }
}
