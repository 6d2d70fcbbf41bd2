package io.qpsim.streams.internal.inspect.script;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.config.SettingException;
import io.qpsim.streams.internal.inspect.ib.ScriptChecks;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Finding;
import io.qpsim.wire.PacketScript;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these scripts a {@code /} stands for a line break, and in their bytes for the end of a packet. */
class ScriptParserTest {
    private final Findings findings = new Findings();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
      LRH/BTH/01 02 03 04 05                  | 00020002 00080001 64308001 0080FFFF 00000000 01020304 05000000
      LRH/BTH(PadCnt=1)/01/.                  | 00020002 00070001 64108001 0080FFFF 00000000 01000000
      LRH/BTH(OpCode=0x80,DestQP=0x1234)/.    | 00020002 00060001 80008001 00001234 00000000
      LRH(LNH=0)/.                            | 00000002 00030001
      LRHR/01 02 03 04 05 06 07 08/.          | 00000002 00040001 01020304 05060708
      """)
    void bytesAreThoseOfIntelsParser(String script, String bytes) {
        assertBytes(script, bytes);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
      123 456                                 | 12034506
      1 2 a#b/Fe                              | 01020AFE
      01020304. 05/06./07                     | 01020304 / 06000000 / 07000000
      01020304.                               | 01020304
      LRH(DLID=010 SLID = 0X1f , VL=1,VL=2)   | 20020008 0003001F
      LRH(Len=9)BTH(PSN=5,PSN31=0x7F000001,PSN=2)DETH(Src_QP=3) | 00020002 00090001 64008001 0080FFFF 7F000002 00000000 00000003
      0002000200000001 640000000000000000000000 01 | 00020002 00000001 64000000 00000000 00000000 01000000
      LRH(LNH=1)01 BTH                        | 00010002 00070001 01643080 010080FF FF000000 00000000
      LRH(LNH=0)01020304 05060708.I           | 00000002 00050001 01020304
      LRH(LNH=3)GRH(IPVer=6,TClass=0xAB,FlowLabel=0xCDEF1,DGID=-2) | 00030002 000D0001 6ABCDEF1 00000000 00000000000000000000000000000000 0000000000000000FFFFFFFFFFFFFFFE
      MAD(R=1,Method=2,TransactionID=3,AttributeModifier=4) | 01000182 00000000 0000000000000003 00000000 00000004
      LRH/BTH/KDETH(OFFSET=0x102,J_KEY=0x304,HCRC=0x506) | 00020002 00080001 64008001 0080FFFF 00000000 0201FF43 04030506
      Bypass8(F=1,SC=0x1D,L4=6)01.Y           | 01002030 0200D011 01000000 00000000
      Bypass8 01.yp                           | 01002000 02000000 01000000
      Bypass10(PKey=0xE,Entropy=0xC9,L4=6).Y  | 01002000 02000020 E6C90000 00000000
      Bypass16(DLID2=5,SLID2=15,PKey=0xCAFE,R=0xF0).Y/Bypass16.Y | 01002000 02000040 005FFECA 000000F0 / 01002000 02000040 00000000 00000000
      PBC(PbcVL=5)01020304                    | 01020304
      """)
    void theGrammarGivesTheseBytes(String script, String bytes) {
        assertBytes(script, bytes);
        assertThat(findings.inOrder()).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
      LRH BTH(PSN=1)/.     | 00020002 00030001 | 1 | line 1: the rest of the line after a bare LRH is ignored
      LRHR 01/.            | 00000002 00020001 | 1 | line 1: the rest of the line after a bare LRHR is ignored
      01././02./?          | 01000000          | 2 | line 2: a '.' with no bytes before it ends the script
      LRH(VL=0x12)         | 20020002 00030001 | 1 | line 1: 0x12 is too wide for VL, and is cut to 0x2
      LRH(SLID=-1)         | 00020002 0003FFFF | 1 | line 1: 0xFFFFFFFFFFFFFFFF is too wide for SLID
      """)
    void whatIsLostIsNoted(String script, String bytes, int packet, String warning) {
        assertBytes(script, bytes);
        assertThat(findings.inOrder()).singleElement().satisfies(finding -> {
            assertThat(finding.packet()).isEqualTo(packet);
            assertThat(finding.severity()).isEqualTo(Finding.Severity.NOTE);
            assertThat(finding.message()).startsWith(warning);
        });
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      01 7.                         | 1:4  | a single hex digit touches the '.'
      LRH(VL=1/01                   | 1:9  | close the fields with ')'
      LRH(VL=1 # )                  | 1:10 | close the fields with ')'
      LRH/01 BTH                    | 2:4  | BTH must start at byte 8, not 9
      LRH/GRH/BTH                   | 3:1  | LRH(LNH=3)
      LRH(LNH=3)BTH                 | 1:11 | BTH must start at byte 48, not 8
      LRH/DETH                      | 2:1  | DETH must start at byte 20, not 8
      LRH/BTH/DETH KDETH            | 3:6  | KDETH must start at byte 20, not 28
      LRH/LRH                       | 2:1  | end the packet before it with a '.'
      GRH                           | 1:1  | GRH must start at byte 8, not 0
      LRH/BTH(Op=1)                 | 2:5  | BTH has no field 'Op'; did you mean 'OpCode'?
      LRH(vl=1)                     | 1:5  | did you mean 'VL'?
      LRH()                         | 1:5  | name a field here
      LRH(VL=1,)                    | 1:10 | name a field here
      LRH(VL)                       | 1:7  | write VL=VALUE
      LRH(VL=)                      | 1:8  | give a number here
      LRH(VL=08)                    | 1:8  | a leading 0 means octal
      LRH(VL=0x10000000000000000)   | 1:8  | not a number of 64 bits
      LRH/BTH (PSN=1)               | 2:5  | it must touch its keyword
      PBC                           | 1:4  | PBC needs its fields
      0x12                          | 1:1  | leave out the 0x
      lrh                           | 1:1  | unexpected 'l'; write hex digits
      01 \u00a0                     | 1:4  | unexpected character U+00A0
      ImmData                       | 1:1  | write its bytes in hex
      LRH/BTH/TEST                  | 3:1  | write its bytes in hex
      01.IQ                         | 1:5  | the modifiers are the letters
      """)
    void aMistakeHasItsPlaceAndItsRemedy(String script, String place, String message) {
        assertThatThrownBy(() -> parse(script))
                .isInstanceOf(SettingException.class)
                .hasMessageStartingWith("file:" + place + ": ")
                .hasMessageContaining(message);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
      LRH/BTH.                                    | false | false | false
      LRH/BTH. I                                  | false | false | false
      LRH/BTH.iF                                  | true  | false | false
      LRH/BTH.B                                   | false | true  | false
      PBC(PbcTestBadIcrc=0,PbcTestEbp=1)LRH/BTH.I | false | true  | false
      PBC(PbcTestEbp=1)PBC(PbcVL=1)LRH/BTH.I      | true  | false | false
      LRH/BTH.Y                                   | false | false | true
      LRH/BTH/KDETH                               | false | false | true
      LRH/BTH(OpCode=0xC0)                        | false | false | true
      LRH/BTH(OpCode=0xC0,DestQP=1)               | false | false | false
      """)
    void modifiersAndThePbcSayHowAPacketIsSent(String script, boolean badIcrc, boolean endsBad, boolean omniPath) {
        PacketScript.Entry packet = parse(script).get(0);

        assertThat(List.of(packet.badIcrc(), packet.endsBad(), packet.isOmniPath()))
                .containsExactly(badIcrc, endsBad, omniPath);
    }

    @Test
    void aLineMayHaveAnyLength() {
        assertBytes("01020304 #" + "ab".repeat(5000) + "/." + "/" + "cd".repeat(5000), "01020304/" + "cd".repeat(5000));
    }

    @Test
    void aFileMayHaveAByteOrderMarkAndCrlf(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("script"), "\uFEFFLRH\r\nBTH(PadCnt=1)\r\nDETH\r\n1\r\n.I\r\n\r\n# next\r\n01\r\n");
        List<PacketScript.Entry> packets = PacketScript.read(file).packets();

        assertThat(packets).extracting(PacketScript.Entry::line).containsExactly(1, 8);
        assertThat(packets.get(0).bytes().from(28)).isEqualTo(Bytes.hex("01000000"));
        assertThat(packets.get(0).badIcrc()).isTrue();
        assertThat(PacketScript.read(file).findings())
                .noneMatch(finding -> finding.message().startsWith("line"));
    }

    @Test
    void aFileOverTheLimitIsRefused(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("script"), " ".repeat((4 << 20) + 1));

        assertThatThrownBy(() -> PacketScript.read(file))
                .hasMessageStartingWith(file + ":1:1: ")
                .hasMessageContaining("4 MiB");
    }

    @Test
    void aPacketIsDescribedFromItsBytes() {
        assertThat(parse("LRH/0B00FFFF00000007 80000001 0000000000001000 00000022 00000004 0000000A 61626364.I")
                        .get(0)
                        .describe())
                .isEqualTo("""
                        RC WRITE Only with Immediate, 44 bytes, with a wrong ICRC
                          LRH          VL=0 LVer=0 SL=0 Rsvd1=0 LNH=2 DLID=2 Rsvd2=0 Len=0xc SLID=1
                          BTH          opcode=0xb se=0 mig_req=0 pad_cnt=0 tver=0 p_key=0xffff fecn=0 becn=0 dest_qp=7 ack_req=1 psn=1
                          RETH         va=0x1000 r_key=0x22 dma_length=4
                          ImmDt        imm=0xa
                          payload      "abcd\"""");
        assertThat(parse("Bypass8.Y").get(0).describe()).isEqualTo("Omni-Path Bypass8 packet (not decoded), 8 bytes");
    }

    @Property(tries = 3000, seed = "1")
    void anyTextGivesPacketsOrAMistakeWithItsPlace(@ForAll("texts") String text) {
        Findings found = new Findings();
        try {
            List<PacketScript.Entry> packets = ScriptParser.parse("file", text, found);
            ScriptChecks.check(packets, found);

            assertThat(packets)
                    .allMatch(packet -> packet.bytes().length() % 4 == 0
                            && !packet.describe().isEmpty());
            assertThat(found.inOrder()).allMatch(finding -> finding.packet() <= packets.size() + 1);
        } catch (SettingException e) {
            assertThat(e.getMessage()).matches("file:\\d+:\\d+: [ -~]+; [ -~]+");
        }
    }

    /** Noise, the grammar's words in any order, and scripts that parse but hold any bytes. */
    @Provide
    Arbitrary<String> texts() {
        Arbitrary<byte[]> noise = Arbitraries.bytes().array(byte[].class).ofMaxSize(70);
        Arbitrary<String> words = Arbitraries.of(
                "LRH\n",
                "LRHR",
                "LRH(LNH=3)",
                "LRH(LNH=0)",
                "GRH",
                "BTH",
                "BTH(",
                "DETH",
                "KDETH",
                "MAD",
                "Bypass10",
                "PBC(",
                "OpCode=",
                "PadCnt=3",
                "-",
                "0x",
                "7",
                "a4",
                ",",
                ")",
                " ",
                "\n",
                "#",
                ".",
                ".I\n",
                ".Y\n");
        Arbitrary<String> packet = Arbitraries.of("00", "LRH\n", "LRH(LNH=3)", "LRH\nBTH(DestQP=1)DETH")
                .flatMap(start -> noise.map(bytes -> start + Bytes.wrap(bytes).toHex()))
                .flatMap(body -> Arbitraries.of(".\n", ".I\n").map(end -> body + end));
        return Arbitraries.oneOf(
                noise.map(bytes -> new String(bytes, StandardCharsets.ISO_8859_1)),
                words.list().ofMaxSize(12).map(list -> String.join("", list)),
                packet.list().ofMaxSize(6).map(list -> String.join("", list)));
    }

    private List<PacketScript.Entry> parse(String script) {
        return ScriptParser.parse("file", script.replace('/', '\n'), findings);
    }

    private void assertBytes(String script, String bytes) {
        assertThat(parse(script).stream().map(packet -> packet.bytes().toHex()).collect(joining("/")))
                .isEqualToIgnoringCase(bytes.replace(" ", ""));
    }
}
