package io.qpsim.streams.internal.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.Captures;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.wire.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The same packets inside other headers and files. */
class LinkTypesTest {
    private static final String MACS = "020000000001 020000000002";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            VLAN         | 1   | 020000000001 020000000002 8100 6005 0800
            two VLANs    | 1   | 020000000001 020000000002 88a8 0001 8100 6005 0800
            cooked       | 113 | 0000 0001 0006 0200000000010000 0800
            cooked, VLAN | 113 | 0000 0001 0006 0200000000010000 8100 0005 0800
            cooked v2    | 276 | 0800 0000 00000002 0001 00 06 0200000000010000
            raw IP       | 101 | ''
            loopback     | 0   | 02000000
            """)
    void anotherLinkGivesTheSamePackets(String name, int linkType, String header) throws IOException {
        for (String file : List.of("linux/rxe-rping.pcap", "linux/siw-rping-v2-crc.pcap")) {
            // What follows the IP datagram is padding or a frame check sequence.
            assertSame(
                    file,
                    frame -> Captures.frame(
                            linkType,
                            Bytes.hex(header).concat(frame.bytes().from(14)).concat(Bytes.hex("deadbeef"))));
        }
    }

    @Test
    void infinibandNeedsNoErfHeader() throws IOException {
        assertSame(
                "wireshark/infiniband.pcap",
                frame -> Captures.frame(
                        247, frame.bytes().slice(16, frame.bytes().u16(14))));
    }

    @Test
    void iwarpRunsOverIpv6WithAnExtensionHeader() throws IOException {
        Outcome outcome = assertSame("linux/siw-rping-v2-crc.pcap", frame -> {
            Bytes ip = frame.bytes().slice(14, frame.bytes().u16(16));
            String prefix = "20010db8" + "00".repeat(8);
            return Captures.frame(
                    1,
                    Bytes.hex(MACS + "86dd 60000000 %04x 3c 40".formatted(ip.length() - 12) + prefix
                                    + ip.slice(12, 4).toHex() + prefix
                                    + ip.slice(16, 4).toHex() + "0600010400000000")
                            .concat(ip.from(20)));
        });
        assertThat(outcome.stories().get(0).second()).hasToString("[2001:db8::c000:202]:7174");
    }

    /** The first is from an adapter. The ICRC of the second is from zlib, over the bytes that Linux's rxe masks. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RoCE v1 RC | 8915 6020000000141b40 00000000000000000000ffffac11f22f 00000000000000000000ffffac11f238 1140ffff0000012800fed276 1f000000 16b3cd16
            RoCEv2 RC  | 86dd 60212345001c1140 20010db8000000000000000000000001 20010db8000000000000000000000002 c00012b7001c1234 1140ffff0000012800fed276 1f000000 301f5180
            """)
    void roceIsCheckedUnderAGrhAndOverIpv6(String transport, String hex) throws IOException {
        Frame frame = Captures.frame(1, Bytes.hex(MACS + hex));
        assertThat(Outcome.of(List.of(frame)).found()).isEmpty();
        assertThat(Outcome.of(List.of(frame)).stories().get(0).transport()).isEqualTo(transport);
        // The hop limit is not covered, but the addresses are.
        assertThat(Outcome.of(List.of(Captures.flipped(frame, 21))).found()).isEmpty();
        assertThat(Outcome.of(List.of(Captures.flipped(frame, 22))).found()).isEqualTo("1 error PKT-4");
    }

    @Test
    void whatIsNotReadIsNamed() throws IOException {
        Frame roce = Captures.frames("linux/rxe-rping.pcap").get(0);
        assertThat(Outcome.of(List.of(Captures.frame(105, roce.bytes()))).unchecked())
                .contains("link type 105");
        assertThat(Outcome.of(List.of(Captures.flipped(roce, 21))).unchecked()).contains("IP fragments");
        assertThat(Outcome.of(List.of(Captures.snapped(roce, 40))).unchecked()).contains("snap length");
    }

    @Test
    void aWrongIpChecksumThatTheIcrcHidesIsANote() throws IOException {
        Frame send = Captures.frames("linux/rxe-rping.pcap").get(3);
        assertThat(Outcome.of(List.of(Captures.flipped(send, 24))).found()).isEqualTo("1 note PKT-5");
    }

    @Test
    void aGzippedFileIsReadAsFarAsItGoes() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(out)) {
            gzip.write(Captures.file("linux/rxe-rping.pcap"));
        }
        Outcome half = Outcome.of(
                Captures.open(Arrays.copyOf(out.toByteArray(), out.size() / 2)).orElseThrow());
        assertThat(Outcome.of(Captures.open(out.toByteArray()).orElseThrow())
                        .summary()
                        .packets())
                .isEqualTo(41);
        assertThat(half.summary().packets()).isBetween(1L, 40L);
        assertThat(half.summary().damage()).get().asString().contains("cut short");
    }

    private static Outcome assertSame(String file, UnaryOperator<Frame> change) throws IOException {
        Outcome changed = Outcome.of(Captures.frames(file).stream().map(change).toList());
        assertThat(changed.bytes()).isNotEmpty().isEqualTo(Outcome.of(file).bytes());
        assertThat(changed.found()).isEqualTo(Outcome.of(file).found());
        return changed;
    }
}
