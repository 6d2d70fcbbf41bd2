package io.qpsim.streams.internal.codec.ib;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.codec.ib.IbFrameTest.Vector;
import io.qpsim.streams.internal.inspect.ib.LinkChecks;
import io.qpsim.streams.internal.inspect.ib.PacketChecks;
import io.qpsim.streams.internal.inspect.ib.StreamChecks;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever a peer sends gives a value or a refusal, and never an exception. */
class AnyBytesTest {
    @Property(tries = 2000, seed = "1")
    void anyFrameIsDecodedOrRefused(@ForAll("frames") Bytes bytes) {
        // Sealing takes the bytes past the CRCs, which would otherwise refuse nearly all.
        Bytes bare = bytes.slice(0, Math.max(0, bytes.length() - IbFrame.ICRC - IbFrame.VCRC));
        LinkChecks.check(bare, new Findings().on(1));
        for (IbFrame.Decoded decoded : List.of(
                IbFrame.decodeNative(bytes),
                IbFrame.decodeEthernet(bytes),
                IbFrame.decodeNative(IbFrame.sealNative(bare, false)))) {
            if (decoded instanceof IbFrame.Sound sound) {
                IbFrame frame = sound.frame();
                assertThat(
                                frame.route() instanceof Route.Native
                                        ? IbFrame.decodeNative(frame.encode())
                                        : IbFrame.decodeEthernet(frame.encode()))
                        .isEqualTo(sound);
            } else {
                assertThat(((IbFrame.Unsound) decoded).problem()).isNotBlank();
            }
        }
    }

    @Property(tries = 2000, seed = "2")
    void anyPacketCrossesEveryLinkUnchangedOrIsRefused(@ForAll("packets") IbPacket packet, @ForAll Vector link) {
        IbFrame frame = new IbFrame(link.frame().route(), packet);

        assertThat(link.decode(frame.encode()).equals(new IbFrame.Sound(frame)))
                .isEqualTo(packet.isWhole() && packet.bytes().length() % 4 == 0);
        assertThat(link.decode(frame.encodeCorrupted())).isInstanceOf(IbFrame.Unsound.class);
    }

    @Property(tries = 1000, seed = "3")
    void everyFieldOfAnyPacketIsReadAndWrittenBackOrIsAbsent(@ForAll("packets") IbPacket packet, @ForAll int firstPsn) {
        IbContent content = new IbContent(packet, firstPsn & IbPacket.PSN_MASK);

        assertThat(content.op()).isNotNull();
        Field.all().forEach(field -> writeBack(content, field));
    }

    @Property(tries = 300, seed = "4")
    void anySequenceIsChecked(@ForAll("sequences") List<IbPacket> packets) {
        Findings findings = new Findings();
        StreamChecks stream = new StreamChecks();
        for (int i = 0; i < packets.size(); i++) {
            PacketChecks.check(packets.get(i), findings.on(i + 1));
            stream.accept(new StreamChecks.Direction(i % 2, 1 - i % 2), packets.get(i), findings.on(i + 1));
        }
        stream.finish();

        assertThat(findings.inOrder()).allMatch(finding -> finding.packet() <= packets.size());
    }

    /** Noise, and real frames with one byte changed or their end cut off. */
    @Provide
    Arbitrary<Bytes> frames() {
        Arbitrary<Bytes> real = Arbitraries.of(Vector.class).map(Vector::bytes);
        Arbitrary<Integer> number = Arbitraries.integers().between(0, 255);
        return Arbitraries.oneOf(
                noise(),
                Combinators.combine(real, number, number)
                        .as((bytes, at, bits) -> IbFrameTest.flipped(bytes, at % bytes.length(), bits)),
                Combinators.combine(real, number).as((bytes, end) -> bytes.slice(0, end % bytes.length())));
    }

    @Provide
    Arbitrary<IbPacket> packets() {
        Arbitrary<Bytes> opcode = Combinators.combine(
                        Arbitraries.of(0x00, 0x20, 0x60, 0xA0),
                        Arbitraries.integers().between(0, 0x18))
                .as((base, operation) -> Bytes.wrap(new byte[] {(byte) (base + operation)}));
        return Arbitraries.oneOf(noise(), Combinators.combine(opcode, noise()).as(Bytes::concat))
                .map(IbPacket::new);
    }

    /** They go to one QP, with PSNs near enough to meet. */
    @Provide
    Arbitrary<List<IbPacket>> sequences() {
        return Combinators.combine(packets(), Arbitraries.integers().between(-2, 3))
                .as((packet, psn) -> packet.has(IbField.PSN)
                        ? packet.edit()
                                .set(IbField.DEST_QP, 7)
                                .set(IbField.PSN, psn)
                                .build()
                        : packet)
                .list()
                .ofMaxSize(40);
    }

    private static Arbitrary<Bytes> noise() {
        return Arbitraries.bytes().array(byte[].class).ofMaxSize(100).map(Bytes::wrap);
    }

    private static <T> void writeBack(IbContent content, Field<T> field) {
        content.get(field).ifPresent(value -> {
            if (content.has(field) || field.equals(Field.PAYLOAD)) {
                assertThat(content.with(Fields.NONE.with(field, value))).contains(content.packet());
            } else {
                assertThat(content.with(Fields.NONE.with(field, value))).isEmpty();
            }
        });
    }
}
