package io.qpsim.streams.internal.inspect.script;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.qpsim.config.SettingException;
import io.qpsim.streams.SharedFolder;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Finding;
import io.qpsim.wire.PacketScript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scripts that come with Intel's hfi1 tools. */
class IntelScriptsTest {
    private static final String REFUSED = "vl_arb/vlp_28";

    /** Each flawed script's findings. The others have none. */
    private static final Map<String, String> FLAWS = Map.ofEntries(
            Map.entry("bad_icrc", "error PKT-4"),
            Map.entry("bad_len_mayebp", "error PKT-2"),
            Map.entry("bad_pkey_mayebp", "note PKT-5"),
            Map.entry("bad_vers_mayebp", "error PKT-5"),
            Map.entry("cnp", "note PKT-1"),
            Map.entry("grh_ud_vl15", "error PKT-5, error PKT-1, error PKT-2"),
            Map.entry("grh_ud_vl15_icrc", "error PKT-4, error PKT-5, error PKT-1, error PKT-2"),
            Map.entry("lrh_only", "error PKT-1"),
            Map.entry("lrh_plus1", "error PKT-1"),
            Map.entry("lrh_plus2", "error PKT-1"),
            Map.entry("lrh_plus3", "note PKT-1"),
            Map.entry("normal_ebp", "error PKT-5"),
            Map.entry("pbc2", "note PKT-1"),
            Map.entry("pbc3", "note PKT-1, error PKT-5"),
            Map.entry("raw_min_2k", "note PKT-1, note PKT-1"),
            Map.entry("raw_vl15", "error PKT-5, note PKT-1"),
            Map.entry("unsupvl1_mayebp", "note PKT-5"),
            Map.entry("unsupvl4_mayebp", "note PKT-5"),
            Map.entry("unsupvl8_mayebp", "note PKT-5"));

    @TestFactory
    Stream<DynamicTest> everyScriptHasItsPacketsAndItsFlaws() throws IOException {
        return SharedFolder.index("packet-scripts", "", 58).stream()
                .filter(row -> !List.of(REFUSED, "xrc_send").contains(row.get("file")))
                .map(row -> dynamicTest(row.get("file"), () -> {
                    String name = row.get("file");
                    PacketScript script = read(name);

                    assertThat(script.packets())
                            .hasSize(Integer.parseInt(row.get("packets")))
                            .allMatch(packet -> packet.isOmniPath() == name.matches("(bypass|key_|psm_|pbc2).*"));
                    assertThat(script.findings().stream()
                                    .map(finding -> finding.severity() + " " + finding.rule())
                                    .collect(joining(", ")))
                            .isEqualTo(FLAWS.getOrDefault(name, ""));
                }));
    }

    @Test
    void theScriptThatIntelsParserRefusesGetsItsLine() {
        Path file = SharedFolder.path("packet-scripts/" + REFUSED);

        assertThatThrownBy(() -> PacketScript.read(file))
                .isInstanceOf(SettingException.class)
                .hasMessageEndingWith("vlp_28:50:22: BTH has no field 'Op'; did you mean 'OpCode'?");
    }

    @Test
    void xrcSendHasTheBytesOfIntelsParser() {
        List<PacketScript.Entry> packets = read("xrc_send").packets();

        assertThat(packets).hasSize(23);
        assertThat(packets.get(0).bytes())
                .isEqualTo(Bytes.hex(
                        "00020002 000B0001 A0008001 00001234 00000000 13121110 00000000 01000000 02000000 03000000"));
        assertThat(packets.get(17).bytes())
                .isEqualTo(Bytes.hex("00020002 00070001 B1008001 00001234 00000000 00000004"));
    }

    @ParameterizedTest(name = "packet {0}")
    @CsvSource(delimiter = '|', textBlock = """
       1 | A0 | 40 | PKT-3               | XRC-1       | path MTU
       2 | A1 | 40 | PKT-3 REQ-1         | XRC-1       | duplicate and does not execute it; the same goes for 15 more
       3 | A2 | 40 | ''                  | XRC-1       | is 0x13; receivers ignore it, and read SRQ 0x121110
       4 | A3 | 44 | RSP-8               | XRC-1       | no message open
       5 | A4 | 40 | ''                  | XRC-1       | ''
       6 | A5 | 44 | ''                  | XRC-1       | ''
       7 | A6 | 56 | PKT-3 RSP-8         | XRC-1       | 8193, but the Write of packets 7 to 9 holds 48
       8 | A7 | 40 | PKT-3               | XRC-1       | path MTU
       9 | A8 | 40 | RSP-8               | XRC-1       | 8193, but the Write of packets 7 to 9 holds 48
      10 | A9 | 44 | RSP-8               | XRC-1       | no message open
      11 | AA | 56 | RSP-8               | XRC-1       | 8194, but the only packet holds 16
      12 | AB | 60 | RSP-8               | XRC-1       | 8195, but the only packet holds 16
      13 | AC | 56 | PKT-1               | XRC-1       | 16 bytes of payload, and must carry none
      14 | AD | 40 | PKT-3 REQ-11        | ''          | the same way as the requests
      15 | AE | 36 | PKT-3 REQ-11        | ''          | the same way as the requests
      16 | AF | 40 | REQ-11 REQ-11       | ''          | 48 bytes in all, but packet 13 asks for 8196
      17 | B0 | 40 | REQ-11 REQ-11       | ''          | the same way as the requests
      18 | B1 | 24 | REQ-11              | ''          | the same way as the requests
      19 | B2 | 32 | REQ-11 REQ-11       | ''          | no atomic request
      20 | B3 | 52 | ''                  | XRC-1       | ''
      21 | B4 | 52 | ''                  | XRC-1 PKT-1 | the compare field
      22 | B6 | 28 | PKT-3 RSP-8         | XRC-1       | at least 1 byte
      23 | B7 | 28 | ''                  | XRC-1       | ''
      """)
    void xrcSendHasItsFindings(int number, String opcode, int length, String errors, String notes, String message) {
        PacketScript script = read("xrc_send");
        Bytes bytes = script.packets().get(number - 1).bytes();
        List<Finding> findings = script.findings().stream()
                .filter(finding -> finding.packet() == number)
                .toList();

        assertThat(bytes.slice(8, 1)).isEqualTo(Bytes.hex(opcode));
        assertThat(bytes.length()).isEqualTo(length).isEqualTo(4 * bytes.u16(4) - 4);
        assertThat(rules(findings, Finding.Severity.ERROR)).isEqualTo(errors);
        assertThat(rules(findings, Finding.Severity.NOTE)).isEqualTo(notes);
        assertThat(findings).anyMatch(finding -> finding.message().contains(message));
    }

    private static String rules(List<Finding> findings, Finding.Severity severity) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .map(finding -> finding.rule().id())
                .collect(joining(" "));
    }

    private static PacketScript read(String name) {
        return PacketScript.read(SharedFolder.path("packet-scripts/" + name));
    }
}
