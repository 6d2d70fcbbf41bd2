package io.qpsim.streams.internal.codec.ib;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.qpsim.streams.Captures;
import io.qpsim.streams.SharedFolder;
import io.qpsim.streams.internal.codec.ib.CmMessage.Part;
import io.qpsim.streams.internal.inspect.capture.Carried;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.streams.internal.inspect.capture.Layers;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real adapters' and Linux's traffic, against the counts and the fields that tshark gives. */
class IbCapturesTest {
    private static final String NATIVE = "wireshark/infiniband.pcap";

    @Tag("PKT-4")
    @Test
    void everyNativePacketPassesAndIsEncodedAgain() throws IOException {
        List<IbFrame> frames = frames(NATIVE);

        assertThat(countByOpcode(frames)).isEqualTo("04:10 11:9 64:24");
    }

    @Tag("PKT-4")
    @TestFactory
    Stream<DynamicTest> everyRocePacketPassesAndIsEncodedAgain() throws IOException {
        return SharedFolder.index("captures/linux", "rxe-", 12).stream()
                .map(row -> dynamicTest(row.get("file"), () -> {
                    List<IbFrame> frames = frames("linux/" + row.get("file"));

                    assertThat(frames).hasSize(Integer.parseInt(row.get("bth_packets")));
                    assertThat(countByOpcode(frames)).isEqualTo(row.get("count_by_hex_opcode"));
                }));
    }

    @Test
    void anAdaptersReqAndRepHaveTheirParts() throws IOException {
        assertParts(NATIVE, CmMessage.Kind.REQ, """
                TRANSACTION_ID=10278648e9 LOCAL_ID=e9488627 REQ_SERVICE_ID=1000000000000404 REQ_GUID=2c9020024f634
                REQ_QPN=870408 REQ_RESPONDER_RESOURCES=4 REQ_INITIATOR_DEPTH=0 REQ_RETRY_COUNT=0 REQ_MTU=4
                REQ_MAX_CM_RETRIES=f REQ_SRQ=1 REQ_EXTENDED_TRANSPORT=0 REQ_LOCAL_LID=4 REQ_REMOTE_LID=1
                REQ_LOCAL_GID_PREFIX=fe80000000000000 REQ_LOCAL_GUID=2c9020024f636
                REQ_REMOTE_GID_PREFIX=fe80000000000000 REQ_REMOTE_GUID=2c9020020b4dd REQ_SUBNET_LOCAL=1""");
        assertParts(NATIVE, CmMessage.Kind.REP, """
                LOCAL_ID=f9024539 REMOTE_ID=e9488627 REP_QPN=fc0407 REP_STARTING_PSN=d40a55 REP_RNR_RETRY=0 REP_SRQ=1
                REP_GUID=2c9020020b4dc""");
        assertThat(first(NATIVE, CmMessage.Kind.REQ).privateData().toHex())
                .startsWith("000004050000fff4")
                .hasSize(2 * 92);
        assertThat(first(NATIVE, CmMessage.Kind.REP).privateData().toHex())
                .startsWith("000004040000fff4")
                .hasSize(2 * 196);
    }

    @Test
    void linuxsMessagesHaveTheirParts() throws IOException {
        String file = "linux/rxe-rping.pcap";
        assertParts(file, CmMessage.Kind.REQ, """
                TRANSACTION_ID=201a1c5f3 LOCAL_ID=f3c5a101 REQ_SERVICE_ID=1061c06 REQ_GUID=fffe000003 REQ_QPN=11
                REQ_RESPONDER_RESOURCES=1 REQ_INITIATOR_DEPTH=1 REQ_REMOTE_CM_TIMEOUT=14 REQ_TRANSPORT=0
                REQ_FLOW_CONTROL=0 REQ_STARTING_PSN=c790f9 REQ_LOCAL_CM_TIMEOUT=14 REQ_RETRY_COUNT=7 REQ_P_KEY=ffff
                REQ_MTU=3 REQ_RNR_RETRY=7 REQ_MAX_CM_RETRIES=f REQ_SRQ=0 REQ_LOCAL_LID=ffff REQ_REMOTE_LID=ffff
                REQ_LOCAL_GUID=ffffc0000203 REQ_REMOTE_GUID=ffffc0000202 REQ_HOP_LIMIT=40 REQ_SUBNET_LOCAL=0
                REQ_ACK_TIMEOUT=13""");
        assertThat(IpCmHeader.in(first(file, CmMessage.Kind.REQ)))
                .isEqualTo(new IpCmHeader(
                        0x85e9, Gid.of(new Ipv4Address(0xc0000203)), Gid.of(new Ipv4Address(0xc0000202))));
        assertParts(file, CmMessage.Kind.REP, """
                LOCAL_ID=b38dcbdb REMOTE_ID=f3c5a101 REP_QPN=11 REP_EECN=0 REP_STARTING_PSN=73f55e
                REP_RESPONDER_RESOURCES=1 REP_INITIATOR_DEPTH=1 REP_FLOW_CONTROL=0 REP_RNR_RETRY=7 REP_SRQ=0
                REP_GUID=fffe000002""");
        assertParts(file, CmMessage.Kind.DREQ, "LOCAL_ID=f3c5a101 REMOTE_ID=b38dcbdb DREQ_QPN=11");
        assertParts(
                "linux/rxe-reject.pcap",
                CmMessage.Kind.REJ,
                "LOCAL_ID=0 REMOTE_ID=f2c5a101 REJ_MESSAGE=0 REJ_REASON=8");
    }

    @Tag("CM-1")
    @ParameterizedTest
    @CsvSource({"rxe-reject, REJ", "rxe-rping, RTU", "rxe-rping, DREQ", "rxe-rping, DREP"})
    void aMessageBuiltFromItsPartsIsLinuxs(String file, CmMessage.Kind kind) throws IOException {
        IbPacket real = packetOf("linux/" + file + ".pcap", kind);
        CmMessage theirs = CmMessage.in(real).orElseThrow();
        CmMessage ours = CmMessage.of(kind, Bytes.EMPTY);
        for (Part part : Part.values()) {
            if (part.name().startsWith(kind + "_") || part.compareTo(Part.REMOTE_ID) <= 0) {
                ours = ours.with(part, theirs.get(part));
            }
        }
        // These are the two bits in which rxe differs from adapters.
        IbPacket asAnAdapterSends = real.edit()
                .set(IbField.MIG_REQ, true)
                .set(IbField.ACK_REQ, false)
                .build();

        assertThat(ours.toPacket(real.getInt(IbField.PSN)).bytes().toHex())
                .isEqualTo(asAnAdapterSends.bytes().toHex());
    }

    @Test
    void patternsSeeARejectionAndCanChangeItsReason() throws IOException {
        IbContent content = new IbContent(packetOf("linux/rxe-reject.pcap", CmMessage.Kind.REJ), 0);
        IbPacket changed = content.with(Fields.NONE.with(Field.REASON, 28L)).orElseThrow();

        assertThat(content.op()).isEqualTo(Op.CM_REJ);
        assertThat(content.get(Field.REASON)).contains(8L);
        assertThat(new IbContent(changed, 0).get(Field.REASON)).contains(28L);
    }

    private static void assertParts(String file, CmMessage.Kind kind, String expected) throws IOException {
        CmMessage message = first(file, kind);
        for (String part : expected.split("\\s+", -1)) {
            String name = part.substring(0, part.indexOf('='));
            assertThat(name + "=" + Long.toHexString(message.get(Part.valueOf(name))))
                    .isEqualTo(part);
        }
    }

    private static CmMessage first(String file, CmMessage.Kind kind) throws IOException {
        return CmMessage.in(packetOf(file, kind)).orElseThrow();
    }

    private static IbPacket packetOf(String file, CmMessage.Kind kind) throws IOException {
        return frames(file).stream()
                .map(IbFrame::packet)
                .filter(packet -> CmMessage.in(packet)
                        .filter(message -> message.kind() == kind)
                        .isPresent())
                .findFirst()
                .orElseThrow();
    }

    /** Each must be sound, and be encoded to the same bytes. The programs on RoCE also talk TCP. */
    private static List<IbFrame> frames(String file) throws IOException {
        List<IbFrame> frames = new ArrayList<>();
        boolean isNative = file.equals(NATIVE);
        for (Frame captured : Captures.frames(file)) {
            if (Layers.of(captured) instanceof Carried.Ib carried) {
                Bytes bytes = isNative ? carried.bytes() : captured.bytes();
                IbFrame.Decoded decoded = isNative ? IbFrame.decodeNative(bytes) : IbFrame.decodeEthernet(bytes);
                assertThat(decoded).isInstanceOf(IbFrame.Sound.class);
                IbFrame frame = ((IbFrame.Sound) decoded).frame();
                assertThat(frame.encode().toHex()).isEqualTo(bytes.toHex());
                frames.add(frame);
            }
        }
        return frames;
    }

    private static String countByOpcode(List<IbFrame> frames) {
        return frames.stream()
                .collect(groupingBy(frame -> frame.packet().opcode().number(), TreeMap::new, counting()))
                .entrySet()
                .stream()
                .map(count -> "%02x:%d".formatted(count.getKey(), count.getValue()))
                .collect(joining(" "));
    }
}
