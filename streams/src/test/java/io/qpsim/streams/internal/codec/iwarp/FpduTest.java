package io.qpsim.streams.internal.codec.iwarp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.FaultKind;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FpduTest {
    private static final MpaMode PLAIN = new MpaMode(true, false);
    private static final MpaMode MARKED = new MpaMode(true, true);
    private static final MpaMode MARKED_WITHOUT_CRC = new MpaMode(false, true);
    private static final String SEND_1 = "4143 00000000 00000000 00000001 00000000";
    private static final String SEND_2 = "4143 00000000 00000000 00000002 00000000";

    /** The first two are figures 5 and 6 of RFC 5044, and the next three are from real adapters. */
    static Stream<Arguments> vectors() {
        String sixteen = "000400000100000000b0050800000000";
        return Stream.of(
                arguments(MARKED, 0, send(1, zeros(24)), "00000000 002a" + SEND_1 + zeros(24) + "52239983"),
                arguments(MARKED, 492, send(2, zeros(24)), "002a" + SEND_2 + "00000014" + zeros(24) + "84925898"),
                arguments(PLAIN, 0, send(2, "09090909"), "0016" + SEND_2 + "09090909 48cc5811"),
                arguments(MARKED, 0, send(1, sixteen), "00000000 0022" + SEND_1 + sixteen + "5e8789d7"),
                arguments(
                        PLAIN,
                        0,
                        new ReadRequest(1, 1, 0, 1, 1).segment(1),
                        "002e 4141 00000000 00000001 00000001 00000000"
                                + "00000001 0000000000000001 00000000 00000001 0000000000000001 7b84584a"),
                // A marker just before the CRC.
                arguments(MARKED, 488, send(2, "61626364"), "0016" + SEND_2 + "61626364 00000018 0163733f"),
                // It ends at 512, so the marker belongs to the next.
                arguments(MARKED, 484, send(2, "61626364"), "0016" + SEND_2 + "61626364 5868e28b"),
                arguments(PLAIN, 0, send(1, "61"), "0013" + SEND_1 + "61 000000 7a82544e"),
                // The second marker points at the length field, not at the first.
                arguments(
                        MARKED,
                        0,
                        send(1, zeros(600)),
                        "00000000 026a" + SEND_1 + zeros(488) + "000001fc" + zeros(112) + "3961c962"),
                arguments(
                        PLAIN,
                        0,
                        DdpSegment.finish(DdpSegment.tagged(Opcode.WRITE, true, 0, 0, 0)),
                        "000e c140 00000000 0000000000000000 a30572ab"));
    }

    @ParameterizedTest
    @MethodSource("vectors")
    @Tag("MPA-13")
    @Tag("MPA-14")
    @Tag("MPA-15")
    @Tag("MPA-16")
    @Tag("MPA-17")
    @Tag("MPA-18")
    @Tag("MPA-19")
    void aUlpduIsFramedAsItsVectorSays(MpaMode mode, int position, Bytes ulpdu, String fpdu) {
        Framer framer = new Framer(mode);
        framer.skip(position);

        assertThat(framer.frame(ulpdu).bytes().toHex()).isEqualTo(fpdu.replace(" ", ""));
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void aVectorIsDeframedToItsUlpdu(MpaMode mode, int position, Bytes ulpdu, String fpdu) {
        // The opening marker, the length and the CRC take 10 bytes.
        Bytes before = position == 0 ? Bytes.EMPTY : mode.frame(Bytes.wrap(new byte[position - 10]), 0);

        assertThat(Pieces.deframe(mode, before.concat(Bytes.hex(fpdu)), 1))
                .hasSize(position == 0 ? 1 : 2)
                .endsWith(new DdpSegment(ulpdu));
    }

    @ParameterizedTest
    @CsvSource({
        "536, 530, 522",
        "1448, 1442, 1430",
        "1460, 1454, 1442",
        "8960, 8954, 8882",
        "88, 128, 128",
        "65495, 64768, 64768"
    })
    @Tag("MPA-21")
    void mulpduLeavesRoomForFramingAndMarkers(int emss, int plain, int marked) {
        assertThat(PLAIN.mulpdu(emss)).isEqualTo(plain);
        assertThat(MARKED.mulpdu(emss)).isEqualTo(marked);
    }

    @Property(seed = "1", tries = 300)
    void anFpduOfMulpduFitsOneSegmentWhereverItStarts(
            @ForAll boolean markers,
            @ForAll @IntRange(min = 216, max = 9000) int emss,
            @ForAll @IntRange(max = 127) int word) {
        MpaMode mode = new MpaMode(true, markers);

        assertThat(mode.frame(Bytes.wrap(new byte[mode.mulpdu(emss)]), 4L * word)
                        .length())
                .isLessThanOrEqualTo(emss);
    }

    @Test
    void withCrcOffAnyCrcFieldPasses() {
        assertThat(Pieces.deframe(new MpaMode(false, false), Bytes.hex("0002 4143 deadbeef"), 1))
                .containsExactly(new DdpSegment(Bytes.hex("4143")));
    }

    @Test
    void nothingComesUpAfterABadCrc() {
        Bytes good = PLAIN.frame(send(1, "61"), 0);
        List<Object> found =
                Pieces.deframe(PLAIN, good.concat(flip(good, 20, 1)).concat(good), 1);

        assertThat(found).hasSize(2).startsWith(new DdpSegment(send(1, "61")));
        assertThat(conditions(found)).containsExactly(Condition.BAD_CRC);
    }

    @Test
    void aMarkerThatPointsElsewhereIsAFault() {
        Bytes fpdu = MARKED_WITHOUT_CRC.frame(send(1, zeros(600)), 0);

        assertThat(conditions(Pieces.deframe(MARKED_WITHOUT_CRC, flip(fpdu, 515, 4), 1)))
                .containsExactly(Condition.BAD_MARKER);
    }

    @Test
    void theReservedBitsOfAMarkerAreIgnored() {
        Bytes fpdu = MARKED_WITHOUT_CRC.frame(send(1, zeros(600)), 0);

        assertThat(Pieces.deframe(MARKED_WITHOUT_CRC, flip(flip(fpdu, 512, 0xFF), 515, 3), 1))
                .containsExactly(new DdpSegment(send(1, zeros(600))));
    }

    @Test
    void aCloseAnywhereInsideAnFpduIsAFault() {
        Bytes fpdu = MARKED.frame(send(1, "61"), 0);

        for (int length = 1; length < fpdu.length(); length++) {
            assertThat(conditions(Pieces.deframe(MARKED, fpdu.slice(0, length), length)))
                    .containsExactly(Condition.BAD_CLOSE);
        }
    }

    @Provide
    Arbitrary<List<Integer>> sizes() {
        return Arbitraries.frequencyOf(
                        Tuple.of(30, Arbitraries.integers().between(0, 1600)),
                        Tuple.of(20, Arbitraries.integers().between(480, 520)),
                        Tuple.of(1, Arbitraries.just(MpaMode.MAX_ULPDU)))
                .list()
                .ofMaxSize(20);
    }

    @Property(seed = "2", tries = 300)
    void framedUlpdusComeBackHoweverTheStreamIsCut(
            @ForAll boolean crc, @ForAll boolean markers, @ForAll("sizes") List<Integer> sizes, @ForAll long seed) {
        MpaMode mode = new MpaMode(crc, markers);
        Framer framer = new Framer(mode);
        Random random = new Random(seed);
        List<Object> sent = new ArrayList<>();
        Bytes stream = Bytes.EMPTY;
        for (int size : sizes) {
            byte[] ulpdu = new byte[size];
            random.nextBytes(ulpdu);
            sent.add(new DdpSegment(Bytes.wrap(ulpdu)));
            stream = stream.concat(framer.frame(Bytes.wrap(ulpdu)).bytes());
        }

        assertThat(Pieces.deframe(mode, stream, seed)).isEqualTo(sent);
    }

    @Property(seed = "3", tries = 500)
    void anyBytesGiveSegmentsAndThenAtMostOneFaultHoweverTheyAreCut(
            @ForAll boolean crc, @ForAll boolean markers, @ForAll @Size(max = 1500) byte[] noise, @ForAll long seed) {
        // Mostly zeros, or nearly every length field would ask for more than there is.
        Random random = new Random(seed);
        int sparseness = 1 + random.nextInt(40);
        for (int i = 0; i < noise.length; i++) {
            noise[i] = random.nextInt(sparseness) == 0 ? noise[i] : 0;
        }
        MpaMode mode = new MpaMode(crc, markers);
        List<Object> found = Pieces.deframe(mode, Bytes.wrap(noise), seed);

        assertThat(found.subList(0, Math.max(0, found.size() - 1))).allMatch(DdpSegment.class::isInstance);
        assertThat(Pieces.deframe(mode, Bytes.wrap(noise), seed + 1)).isEqualTo(found);
    }

    private static Bytes send(int msn, String payload) {
        byte[] bytes = Bytes.hex(payload).toArray();
        return DdpSegment.finish(
                DdpSegment.untagged(Opcode.SEND, true, 0, msn, 0, bytes.length).put(bytes));
    }

    private static String zeros(int bytes) {
        return "00".repeat(bytes);
    }

    private static Bytes flip(Bytes bytes, int at, int bits) {
        byte[] changed = bytes.toArray();
        changed[at] ^= (byte) bits;
        return Bytes.wrap(changed);
    }

    private static List<FaultKind> conditions(List<Object> found) {
        return found.stream()
                .filter(ProtocolFault.class::isInstance)
                .map(fault -> ((ProtocolFault) fault).condition())
                .toList();
    }
}
