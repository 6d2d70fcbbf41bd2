package io.qpsim.streams.internal.codec.ib;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.wire.Bytes;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IbOpcodeTest {
    @Tag("PKT-1")
    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
      00 20 A0    | SEND First                | ''                |  0 | true
      01 21 A1    | SEND Middle               | ''                |  0 | true
      02 22 A2    | SEND Last                 | ''                |  0 | true
      03 23 A3    | SEND Last with Immediate  | ImmDt             |  4 | true
      04 24 64 A4 | SEND Only                 | ''                |  0 | true
      05 25 65 A5 | SEND Only with Immediate  | ImmDt             |  4 | true
      06 26 A6    | WRITE First               | RETH              | 16 | true
      07 27 A7    | WRITE Middle              | ''                |  0 | true
      08 28 A8    | WRITE Last                | ''                |  0 | true
      09 29 A9    | WRITE Last with Immediate | ImmDt             |  4 | true
      0A 2A AA    | WRITE Only                | RETH              | 16 | true
      0B 2B AB    | WRITE Only with Immediate | RETH ImmDt        | 20 | true
      0C AC       | READ_REQUEST              | RETH              | 16 | false
      0D AD       | READ_RESPONSE First       | AETH              |  4 | true
      0E AE       | READ_RESPONSE Middle      | ''                |  0 | true
      0F AF       | READ_RESPONSE Last        | AETH              |  4 | true
      10 B0       | READ_RESPONSE Only        | AETH              |  4 | true
      11 B1       | ACKNOWLEDGE               | AETH              |  4 | false
      12 B2       | ATOMIC_ACKNOWLEDGE        | AETH AtomicAckETH | 12 | false
      13 B3       | COMPARE_SWAP              | AtomicETH         | 28 | false
      14 B4       | FETCH_ADD                 | AtomicETH         | 28 | false
      16 B6       | SEND Last with Invalidate | IETH              |  4 | true
      17 B7       | SEND Only with Invalidate | IETH              |  4 | true
      """)
    void anOpcodeHasExactlyItsHeadersInOrder(String numbers, String name, String headers, int size, boolean payload) {
        boolean response = name.contains("RESPONSE") || name.contains("ACKNOWLEDGE");
        for (String number : numbers.split(" ", -1)) {
            IbOpcode opcode = IbOpcode.of(Integer.parseInt(number, 16));
            String service = List.of("RC", "UC", "", "UD", "", "XRC").get(opcode.number() / 0x20);
            boolean deth = service.equals("UD");
            boolean xrceth = service.equals("XRC") && !response;
            Header extra = opcode.has(Header.IMMDT) ? Header.IMMDT : opcode.has(Header.IETH) ? Header.IETH : null;

            assertThat(opcode).hasToString(service + " " + name);
            assertThat(headersOf(opcode))
                    .isEqualTo(("BTH " + (deth ? "DETH " : xrceth ? "XRCETH " : "") + headers).strip());
            assertThat(opcode.headerLength()).isEqualTo(12 + (deth ? 8 : xrceth ? 4 : 0) + size);
            assertThat(opcode.carriesPayload()).isEqualTo(payload);
            assertThat(opcode.isResponse()).isEqualTo(response).isNotEqualTo(opcode.isRequest());
            assertThat(IbOpcode.of(opcode.service(), opcode.kind(), opcode.isFirst(), opcode.isLast(), extra))
                    .isSameAs(opcode);
        }
    }

    @Tag("PKT-1")
    @Test
    void everyOtherOpcodeIsReservedAndHasOnlyABth() {
        assertThat(IntStream.range(0, 256).mapToObj(IbOpcode::of))
                .filteredOn(opcode -> opcode.kind() == IbOpcode.Kind.RESERVED)
                .hasSize(256 - 23 - 12 - 2 - 23)
                .allMatch(opcode -> headersOf(opcode).equals("BTH") && !opcode.isRequest() && !opcode.isResponse());
    }

    @Test
    void anAtomicHasItsSwapBeforeItsCompare() {
        IbPacket packet = IbPacket.builder(IbOpcode.of(0xB3), 0)
                .set(IbField.XRC_SRQ, 0x010203)
                .set(IbField.ATOMIC_VA, 0xF1)
                .set(IbField.ATOMIC_R_KEY, 0xF2)
                .set(IbField.SWAP_OR_ADD, -13)
                .set(IbField.COMPARE, 0xF4)
                .build();

        assertThat(packet.bytes().from(12))
                .isEqualTo(Bytes.hex("00010203 00000000000000f1 000000f2 fffffffffffffff3 00000000000000f4"));
    }

    @Tag("PKT-3")
    @ParameterizedTest
    @CsvSource({"0, 256", "1, 256", "2, 1 255 256", "4, 0 1 255 256", "12, 0"})
    void aPayloadFitsItsPlaceInTheMessage(int opcode, String sizes) {
        assertThat(Stream.of(0, 1, 255, 256, 257)
                        .filter(size -> IbOpcode.of(opcode).fits(size, 256))
                        .map(String::valueOf)
                        .collect(joining(" ")))
                .isEqualTo(sizes);
    }

    @Test
    void halfOfThePsnsAreAheadAcrossTheWrap() {
        assertThat(IbPacket.distance(0xFFFFFF, 1)).isEqualTo(2);
        assertThat(IbPacket.distance(1, 0xFFFFFF)).isEqualTo(-2);
        assertThat(IbPacket.distance(5, 5 + 0x800000)).isEqualTo(0x800000);
        assertThat(IbPacket.distance(5, 5 + 0x800001)).isEqualTo(-0x7FFFFF);
    }

    private static String headersOf(IbOpcode opcode) {
        return Stream.of(Header.values())
                .filter(opcode::has)
                .sorted(Comparator.comparingInt(opcode::offsetOf))
                .map(String::valueOf)
                .collect(joining(" "));
    }
}
