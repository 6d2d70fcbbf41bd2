package io.qpsim.streams.internal.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.Captures;
import io.qpsim.streams.SharedFolder;
import io.qpsim.streams.internal.codec.net.InternetChecksum;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.streams.internal.inspect.story.PassedOver;
import io.qpsim.streams.internal.inspect.story.Summary;
import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same packets as a mirror port or an overlay delivers them. */
class TunnelsTest {
    private static final String ROCE = "linux/rxe-rping.pcap";
    private static final String IWARP = "linux/siw-rping-v2-crc.pcap";
    private static final String VXLAN = "eth 0800/ip 17/udp 4789/08000000 00000500";

    /** The layers are as {@link #wrap} takes them. */
    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', textBlock = """
            VXLAN VNI 5            | eth 0800/ip 17/udp 4789/08000000 00000500
            VXLAN VNI 5            | eth 86dd/ip6 17/udp 8472/08000000 00000500
            VXLAN VNI 5            | eth 0800/ip 17/udp 9999/08000000 00000500
            VXLAN VNI 5            | eth 0800/ip 17/udp 4790/0c000001 00000500/bare
            Geneve VNI 5           | eth 0800/ip 17/udp 6081/02006558 00000500 01020301 00000000
            NVGRE VSID 4097        | eth 0800/ip 47/20006558 00100107
            GRE key 7              | eth 0800/ip 47/b0006558 00000000 00000007 00000001
            GRE key 7              | eth 0800/ip 47/60000800 00000000 00000007 08000004 0a000001 00000000/bare
            GRE key 7              | eth 0800/ip 17/udp 4754/20000800 00000007/bare
            GRE between ::1 and ::2 | eth 86dd/ip6 47/00000800/bare
            ERSPAN I               | eth 0800/ip 47/000088be
            ERSPAN II session 9    | eth 0800/ip 47/100088be 00000001 10010009 00000000
            ERSPAN II session 9    | eth 0800/ip 47/000088be 10010009 00000000
            ERSPAN III session 9   | eth 86dd/ip6 47/100022eb 00000001 20010009 00000000 00008000
            ERSPAN III session 9   | eth 0800/ip 47/000022eb 20010009 00000000 00008001 0000000000000000
            ERSPAN III session 9   | eth 0800/ip 47/000022eb 20010009 00000000 00000800/bare
            MPLS label 17          | eth 8847/00010040 00011140/bare
            MPLS label 17          | eth 8847/00011040 00007040 12345140/bare
            MPLS label 17          | eth 8847/00011140 00000001
            MPLS label 17          | eth 8847/00011140
            MPLS label 17          | eth 8847/00011140/450000000001 020600000002 0800/bare
            MPLS label 17          | eth 8847/00011140/600000000001 020000000002 0800/bare
            MPLS label 17          | eth 0800/ip 17/udp 6635/00011140/bare
            MPLS label 17 in GRE key 7 | eth 0800/ip 47/20008847 00000007 00011140 00000000
            IP-in-IP between 10.0.0.1 and 10.0.0.2 | eth 0800/ip 4/bare
            IP-in-IP between ::1 and ::2 | eth 86dd/ip6 43/04000400 00000000/bare
            VXLAN VNI 5 in ERSPAN I in VLAN 3 | eth 8100/0003 0800/ip 47/000088be/eth 0800/ip 17/udp 4789/08000000 00000500
            """)
    void aTunnelChangesNothingButTheNetwork(String network, String layers) throws IOException {
        for (String file : List.of(ROCE, IWARP)) {
            List<Frame> frames = damaged(file);
            Outcome plain = Outcome.of(frames);
            Outcome wrapped = Outcome.of(wrap(frames, frame -> layers));
            assertThat(wrapped.errors()).hasSize(1);
            assertThat(wrapped.found()).isEqualTo(plain.found());
            assertThat(wrapped.bytes()).isEqualTo(plain.bytes());
            assertThat(wrapped.summary().passedOver()).isEmpty();
            assertThat(wrapped.stories())
                    .map(story -> story.first().address().network())
                    .containsExactly(network);
        }
    }

    @Test
    void theErrorInAMirroredPartOfACaptureIsFound() throws IOException {
        byte[] file = Files.readAllBytes(SharedFolder.path("acceptance/honest/mixed-erspan.pcap"));
        assertThat(Outcome.of(Captures.frames(file)).errors())
                .map(error -> error.packet() + " " + error.rule())
                .containsExactly("71 PKT-4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "eth 0800/ip 17/udp 4789/08000000 00000%d00",
                "eth 0800/ip 47/20006558 0000000%d",
                "eth 0800/ip 47/100088be 00000001 1001000%d 00000000",
                "eth 8847/0001%d140/bare",
                "eth 8100/000%d 0800/bare"
            })
    void theSameAddressesInTwoNetworksAreTwoConnections(String layers) throws IOException {
        for (String file : List.of(ROCE, IWARP)) {
            List<Frame> sound = wrap(Captures.frames(file), frame -> layers.formatted(1));
            List<Frame> faulty = wrap(damaged(file), frame -> layers.formatted(2));
            List<Frame> both = new ArrayList<>();
            for (int i = 0; i < sound.size(); i++) {
                both.addAll(List.of(sound.get(i), faulty.get(i)));
            }
            Outcome outcome = Outcome.of(both);
            assertThat(outcome.stories()).hasSize(2);
            assertThat(outcome.errors()).hasSize(1);
            assertThat(outcome.summary().packets())
                    .isEqualTo(2 * Outcome.of(file).summary().packets());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "eth 8847/0001%d140/bare",
                "eth 0800/ip 47/100088be 00000001 1001000%d 00000000",
                "eth 8100/000%d 0800/bare"
            })
    void eachDirectionMayHaveItsOwnLabelSessionOrVlan(String layers) throws IOException {
        for (String file : List.of(ROCE, IWARP)) {
            Outcome outcome = Outcome.of(wrap(
                    Captures.frames(file),
                    frame -> layers.formatted(frame.bytes().u8(29) & 1)));
            assertThat(outcome.stories()).hasSize(1);
            assertThat(outcome.found() + outcome.unchecked())
                    .isEqualTo(Outcome.of(file).found() + "[]");
        }
    }

    @Test
    void eightTunnelsAreReadAndANinthIsCounted() throws IOException {
        List<Frame> frames = Captures.frames(ROCE);
        assertThat(Outcome.of(wrap(frames, frame -> (VXLAN + "/").repeat(8)))
                        .summary()
                        .packets())
                .isEqualTo(41);
        assertThat(Outcome.of(wrap(frames, frame -> (VXLAN + "/").repeat(9)))
                        .summary()
                        .passedOver())
                .containsExactly(new PassedOver("frames in more than 8 tunnels", 41, true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ARP                 | false | eth 0806
            ICMP                | false | eth 0800/ip 1
            UDP                 | false | eth 0800/ip 17/udp 53
            IPsec ESP           | true  | eth 0800/ip 50
            MACsec              | true  | eth 88e5
            EtherType 0x8949    | true  | eth 0800/ip 47/00008949
            GRE version 1       | true  | eth 0800/ip 47/0001880b
            MPLS with a payload | true  | eth 8847/00011140 ffffffff ffffffff
            """)
    void whatIsPassedOverIsNamedAndCounted(String what, boolean mayBeRdma, String layers) throws IOException {
        Summary summary =
                Outcome.of(wrap(Captures.frames(ROCE), frame -> layers)).summary();
        assertThat(summary.passedOver())
                .singleElement()
                .satisfies(kind -> assertThat(kind.what()).contains(what));
        assertThat(summary.framesPassedOver()).isEqualTo(41);
        assertThat(summary.unchecked()).hasSize(mayBeRdma ? 1 : 0);
        assertThat(summary.checked()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTunnelInFragmentsIsPutTogether(boolean ipv6) throws IOException {
        List<Frame> pieces = new ArrayList<>();
        for (Frame frame : wrap(damaged(ROCE), unused -> "000088be")) {
            for (int at : new int[] {32, 0}) {
                Bytes data =
                        at == 0 ? frame.bytes().slice(0, 32) : frame.bytes().from(32);
                int id = pieces.size() / 2;
                pieces.add(Captures.frame(
                        101,
                        ipv6
                                ? layer(
                                        "ip6 44",
                                        Bytes.hex("2f00 %04x %08x".formatted(at == 0 ? 1 : at, id))
                                                .concat(data))
                                : ipv4(47, id << 16 | (at == 0 ? 0x2000 : at / 8), data)));
            }
        }
        assertThat(Outcome.of(pieces).errors()).hasSize(1);
        assertThat(Outcome.of(pieces).bytes())
                .isEqualTo(Outcome.of(damaged(ROCE)).bytes());
        Outcome lacking = Outcome.of(pieces.subList(1, pieces.size()));
        assertThat(lacking.summary().framesPassedOver()).isEqualTo(1);
        assertThat(lacking.unchecked()).contains("IP fragments");
    }

    @Test
    void whatAMirrorCutsOffIsNotAnError() throws IOException {
        List<Frame> cut = Captures.frames(ROCE).stream()
                .map(frame -> Captures.snapped(frame, 80))
                .toList();
        Outcome outcome = Outcome.of(wrap(cut, frame -> "eth 0800/ip 47/000088be"));
        assertThat(outcome.errors()).isEmpty();
        assertThat(outcome.summary().packets()).isEqualTo(41);
        assertThat(outcome.unchecked()).contains("CRCs and payloads");
    }

    @Test
    void everyDamagedFrameIsEitherAPacketOrPassedOver() throws IOException {
        String nested = "eth 8847/00011140 00000000/eth 86dd/ip6 47/f00022eb 00000000 00000007 00000001 00000000"
                + " 20010009 00000000 00008000/eth 0800/ip 17/udp 6081/01006558 00000500 00000000/" + VXLAN;
        Frame sound = wrap(Captures.frames(ROCE), frame -> nested).get(4);
        Random random = new Random(1);
        List<Frame> frames = new ArrayList<>();
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = sound.bytes().toArray();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            frames.add(Captures.snapped(Captures.frame(1, Bytes.wrap(bytes)), random.nextInt(2 * bytes.length)));
        }
        Summary summary = Outcome.of(frames).summary();
        assertThat(summary.packets()).isPositive().isEqualTo(frames.size() - summary.framesPassedOver());
    }

    /** With a wrong CRC in its tenth packet. */
    private static List<Frame> damaged(String file) throws IOException {
        List<Frame> frames = Captures.frames(file);
        int index = Outcome.of(frames).packets().get(9).stamp().frame() - 1;
        frames.set(
                index,
                Captures.flipped(frames.get(index), frames.get(index).bytes().length() - 1));
        return frames;
    }

    /** The layers are between slashes, outermost first. The last may be {@code bare}, for no inner Ethernet header. */
    private static List<Frame> wrap(List<Frame> frames, Function<Frame, String> layersOf) {
        List<Frame> wrapped = new ArrayList<>();
        for (Frame frame : frames) {
            String[] layers = layersOf.apply(frame).split("/", -1);
            Bytes bytes = frame.bytes();
            for (int i = layers.length - 1; i >= 0; i--) {
                bytes = layer(layers[i], bytes);
            }
            wrapped.add(Captures.frame(1, bytes));
        }
        return wrapped;
    }

    private static Bytes layer(String layer, Bytes inner) {
        String[] words = layer.split(" ", -1);
        return switch (words[0]) {
            case "bare" -> inner.from(14);
            case "eth" -> Bytes.hex("020000000001 020000000002" + words[1]).concat(inner);
            case "ip" -> ipv4(Integer.parseInt(words[1]), 0, inner);
            case "ip6" ->
                Bytes.hex("60000000 %04x %02x 40 %032x %032x"
                                .formatted(inner.length(), Integer.parseInt(words[1]), 1, 2))
                        .concat(inner);
            case "udp" ->
                Bytes.hex("c000 %04x %04x 0000".formatted(Integer.parseInt(words[1]), 8 + inner.length()))
                        .concat(inner);
            default -> Bytes.hex(layer).concat(inner);
        };
    }

    private static Bytes ipv4(int protocol, int fragmentation, Bytes inner) {
        Bytes start = Bytes.hex("4500 %04x %08x 40%02x".formatted(20 + inner.length(), fragmentation, protocol));
        Bytes addresses = Bytes.hex("0a000001 0a000002");
        return start.concat(Bytes.hex("%04x".formatted(InternetChecksum.of(0, start.concat(addresses)))))
                .concat(addresses)
                .concat(inner);
    }
}
