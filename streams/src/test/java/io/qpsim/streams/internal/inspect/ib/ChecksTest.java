package io.qpsim.streams.internal.inspect.ib;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.inspect.script.ScriptParser;
import io.qpsim.streams.internal.inspect.story.Findings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksTest {
    private final Findings findings = new Findings();

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
      01020304                                                   | 1 error PKT-1
      LRH(SL=1)01020304                                          | 1 error PKT-1
      LRH(DLID=0)BTH DETH                                        | 1 error PKT-5
      LRH(Rsvd1=1)BTH DETH                                       | 1 note PKT-1
      LRH(VL=15)BTH(DestQP=2)DETH                                | 1 error PKT-5
      LRH(LNH=3)GRH(IPVer=6,NxtHdr=0x1B,PayLen=24)BTH DETH       | ''
      LRHR/010203040506070809101112                              | 1 note PKT-1
      LRH/BTH                                                    | 1 error PKT-1
      LRH/BTH(PadCnt=1)DETH                                      | 1 error PKT-2
      LRH/BTH(PadCnt=1)DETH 01020304                             | 1 note PKT-2
      LRH/BTH(Resv2=1)DETH                                       | 1 note PKT-1
      LRH/BTH(OpCode=4)01.I/LRH/BTH(OpCode=4)02                  | 1 error PKT-4
      """)
    void aScriptsBytesAreCheckedFromTheLrhOn(String script, String expected) {
        ScriptChecks.check(ScriptParser.parse("file", script.replace('/', '\n'), findings), findings);

        assertThat(found()).isEqualTo(expected);
    }

    /**
     * A packet is its opcode in hex, its PSN, its payload's size and some fields. A {@code <} sends it the other way.
     */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
      another TVer                | 04 0 1 TVER=1                                          | 1 error PKT-5
      no partition                | 04 0 1 P_KEY=32768                                     | 1 error PKT-5
      a reserved opcode           | 15 0 0                                                 | 1 error PKT-1
      Reliable Datagram           | 44 0 0                                                 | 1 note PKT-1
      over every MTU              | 04 0 4097                                              | 1 error PKT-3
      over the longest message    | 0C 0 0 DMA_LENGTH=2147483649                           | 1 error RSP-8
      a misaligned atomic         | 13 0 0 ATOMIC_VA=4                                     | 1 error RSP-8
      SE on a Write               | 0A 0 0 SE=1, 0B 1 0 SE=1, 04 2 0 SE=1                  | 1 note PKT-6
      AckReq on UD                | 64 0 1 ACK_REQ=1                                       | 1 note UNR-1
      a short MAD                 | 64 0 4 DEST_QP=1                                       | 1 error CM-1
      a reserved syndrome         | 04 0 1, <11 0 0 SYNDROME=64                            | 2 error REQ-11
      a fatal NAK                 | 04 0 1, <11 0 0 SYNDROME=98                            | 2 note REQ-10
      an ACK of nothing           | 11 0 0                                                 | 1 error REQ-11
      a message across the wrap   | 00 16777215 256, 01 0 256, 02 1 1, <11 1 0             | ''
      two QPs interleaved         | 00 0 256, 04 0 1 DEST_QP=9, 02 1 1                     | ''
      a message inside another    | 00 0 256, 04 1 1                                       | 2 error RSP-8
      a Send that ends as a Write | 00 0 256, 08 1 1                                       | 2 error RSP-8
      a missing First, told once  | 01 0 256, 02 1 1, 02 2 1                               | 1 error RSP-8, 3 error RSP-8
      a change of MTU             | 00 0 256, 01 1 512, 02 2 257                           | 2 error PKT-3, 3 error PKT-3
      a change of SRQ             | A0 0 256 XRC_SRQ=1, A2 1 1 XRC_SRQ=2                   | 2 error XRC-1
      a loss and go-back-N        | 06 0 256 DMA_LENGTH=513, 08 2 1, 07 1 256, 08 2 1      | 2 note RSP-1, 3 note RSP-4, 4 note RSP-4
      a repeated atomic           | 14 0 0, 14 0 0 ACK_REQ=1, <12 0 0                      | 2 note RSP-6
      a reused PSN                | 04 0 1, 04 0 8, 04 0 12                                | 2 error REQ-1
      the PSNs of a Read          | 0C 0 0 DMA_LENGTH=512, 04 2 1, 04 4 1                  | 3 note RSP-1
      a Read and its answer       | 0C 0 0 DMA_LENGTH=257, <0D 0 256, <0F 1 1              | ''
      an answer with a gap        | 0C 0 0 DMA_LENGTH=513, <0D 0 256, <0F 2 1              | ''
      an answer too short         | 0C 0 0 DMA_LENGTH=258, <0D 0 256, <0F 1 1              | 3 error REQ-11
      an answer to a Send         | 04 0 1, <10 0 1                                        | 2 error REQ-11
      UC takes any PSN            | 24 5 1, 24 5 8, 20 6 256, 22 8 1                       | 2 note UNR-2, 4 note UNR-2
      UC out of order             | 22 0 1                                                 | 1 error UNR-2
      """)
    void packetsAreCheckedAloneAndInSequence(String name, String packets, String expected) {
        StreamChecks stream = new StreamChecks();
        int number = 1;
        for (String text : packets.split(", ", -1)) {
            IbPacket packet = packet(text.replace("<", "").split("[ =]", -1));
            Findings.Report report = findings.on(number++);
            PacketChecks.check(packet, report);
            stream.accept(
                    text.startsWith("<") ? new StreamChecks.Direction(2, 1) : new StreamChecks.Direction(1, 2),
                    packet,
                    report);
        }
        stream.finish();

        assertThat(found()).isEqualTo(expected);
    }

    private static IbPacket packet(String[] words) {
        IbPacket.Builder packet = IbPacket.builder(
                        IbOpcode.of(Integer.parseInt(words[0], 16)), Integer.parseInt(words[2]))
                .set(IbField.DEST_QP, 7)
                .set(IbField.PSN, Long.parseLong(words[1]));
        for (int i = 3; i < words.length; i += 2) {
            packet.set(IbField.valueOf(words[i]), Long.parseLong(words[i + 1]));
        }
        return packet.build();
    }

    private String found() {
        return findings.inOrder().stream()
                .map(finding -> finding.packet() + " " + finding.severity() + " " + finding.rule())
                .collect(joining(", "));
    }
}
