package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Service;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.wire.Bytes;
import java.util.function.Supplier;

/** What one packet shows by itself, from its BTH on, whatever link carried it. */
public final class PacketChecks {
    private static final int SMALLEST_MTU = 256;
    private static final int LARGEST_MTU = 4096;
    private static final long LARGEST_MESSAGE = 1L << 31;
    private static final int PARTITION = 0x7FFF;
    private static final int MAD_SIZE = 256;
    /** That of native InfiniBand, and that of RoCEv2. */
    private static final int NATIVE_CONGESTION_NOTICE = 0x80;

    private final IbPacket packet;
    private final IbOpcode opcode;
    private final Findings.Report report;

    private final Supplier<String> provocation;

    private PacketChecks(IbPacket packet, Findings.Report report, Supplier<String> provocation) {
        this.packet = packet;
        this.opcode = packet.opcode();
        this.report = report;
        this.provocation = provocation;
    }

    public static void check(IbPacket packet, Findings.Report report) {
        check(packet, report, () -> "");
    }

    /** If the packet is a NAK, {@code provocation} ends the note on it. */
    public static void check(IbPacket packet, Findings.Report report, Supplier<String> provocation) {
        new PacketChecks(packet, report, provocation).run();
    }

    private void run() {
        int length = packet.bytes().length();
        if (length < opcode.headerLength()) {
            report.error(
                    Rules.PKT_1_HEADERS,
                    opcode + " needs " + opcode.headerLength() + " bytes of headers from the BTH on, but has "
                            + length);
            return;
        }
        bth();
        if (opcode.kind() == IbOpcode.Kind.RESERVED) {
            unknownOpcode();
        } else if (!packet.isWhole()) {
            report.error(
                    Rules.PKT_2_LENGTHS,
                    "PadCnt is " + packet.get(IbField.PAD_CNT) + ", but nothing follows the headers");
        } else {
            payload();
            remoteMemory();
            acknowledgement();
            datagram();
            ignoredBits();
        }
    }

    private void bth() {
        if (packet.isSet(IbField.TVER)) {
            report.error(Rules.PKT_5_SILENT_DROP, "TVer is " + packet.get(IbField.TVER) + ", not 0");
        }
        int key = packet.getInt(IbField.P_KEY);
        int partition = key & PARTITION;
        if (partition == 0) {
            report.error(
                    Rules.PKT_5_SILENT_DROP, String.format("the P_Key is 0x%04X, which matches no partition", key));
        } else if (partition != PARTITION && partition != 1) {
            // Partition 1 is the default of Omni-Path fabrics, and so of scripts.
            report.note(
                    Rules.PKT_5_SILENT_DROP,
                    String.format(
                            "the P_Key is 0x%04X, not a default one, and a port outside that partition drops it", key));
        }
    }

    private void unknownOpcode() {
        if (opcode == IbOpcode.CNP) {
            return;
        }
        if (opcode.number() == NATIVE_CONGESTION_NOTICE) {
            report.note(Rules.PKT_1_HEADERS, "this is a congestion notice, which is not decoded");
        } else if (opcode.service() == Service.RD) {
            report.note(Rules.PKT_1_HEADERS, "this is a Reliable Datagram packet, which is not decoded");
        } else {
            report.error(Rules.PKT_1_HEADERS, String.format("opcode 0x%02X is reserved", opcode.number()));
        }
    }

    /** The path MTU is not on the wire, so a size is wrong only if no MTU allows it. */
    private void payload() {
        int size = packet.payloadLength();
        int likeliestMtu = Math.max(SMALLEST_MTU, Math.min(LARGEST_MTU, Integer.highestOneBit(size)));
        if (opcode.fits(size, opcode.isLast() ? LARGEST_MTU : likeliestMtu)) {
            return;
        }
        if (!opcode.carriesPayload()) {
            report.error(Rules.PKT_1_HEADERS, opcode + " carries " + size + " bytes of payload, and must carry none");
        } else if (!opcode.isLast()) {
            report.error(
                    Rules.PKT_3_PAYLOAD_SIZE,
                    "a First or Middle packet must fill a path MTU (256, 512, 1024, 2048 or 4096 bytes), but this holds "
                            + size);
        } else if (size == 0) {
            report.error(Rules.PKT_3_PAYLOAD_SIZE, "a Last packet needs at least 1 byte of payload");
        } else {
            report.error(
                    Rules.PKT_3_PAYLOAD_SIZE,
                    "the payload of " + size + " bytes is over the largest path MTU, " + LARGEST_MTU);
        }
    }

    private void remoteMemory() {
        if (opcode.has(Header.RETH)) {
            long length = packet.get(IbField.DMA_LENGTH);
            if (length > LARGEST_MESSAGE) {
                report.error(
                        Rules.RSP_8_ERROR_TABLE,
                        "the RETH length is " + length + ", and a message holds at most 2^31 bytes");
            } else if (opcode.kind() == IbOpcode.Kind.WRITE && opcode.isLast() && length != packet.payloadLength()) {
                report.error(
                        Rules.RSP_8_ERROR_TABLE,
                        "the RETH length is " + length + ", but the only packet holds " + packet.payloadLength()
                                + " bytes");
            }
        }
        if (opcode.isAtomic() && packet.get(IbField.ATOMIC_VA) % 8 != 0) {
            report.error(
                    Rules.RSP_8_ERROR_TABLE,
                    String.format("the atomic's address 0x%X is not a multiple of 8", packet.get(IbField.ATOMIC_VA)));
        }
    }

    private void acknowledgement() {
        if (!opcode.has(Header.AETH)) {
            return;
        }
        Syndrome syndrome = new Syndrome(packet.getInt(IbField.SYNDROME));
        if (syndrome.isReserved()) {
            report.error(Rules.REQ_11_STALE_RESPONSE, "the syndrome " + syndrome + " is reserved");
        } else if (!syndrome.isAck()) {
            Rule rule = syndrome.isRnrNak()
                    ? Rules.RSP_7_RNR_NAK
                    : syndrome.isFatal() ? Rules.REQ_10_FATAL_NAK : Rules.RSP_1_ONE_NAK_PER_GAP;
            report.note(rule, syndrome.meaning(packet.getInt(IbField.PSN)) + provocation.get());
        }
    }

    private void datagram() {
        if (opcode.has(Header.DETH)
                && packet.get(IbField.DEST_QP) == CmMessage.QP
                && (packet.getInt(IbField.Q_KEY) != CmMessage.Q_KEY || packet.payloadLength() != MAD_SIZE)) {
            report.error(
                    Rules.CM_1_DATAGRAMS,
                    String.format(
                            "QP 1 takes 256 bytes with Q_Key 0x80010000, not %d with 0x%08X",
                            packet.payloadLength(), packet.get(IbField.Q_KEY)));
        }
    }

    private void ignoredBits() {
        Bytes bytes = packet.bytes();
        if ((bytes.u8(4) & 0x3F) != 0 || (bytes.u8(8) & 0x7F) != 0) {
            report.note(Rules.PKT_1_HEADERS, "reserved bits of the BTH are set; receivers ignore them");
        }
        if (opcode.has(Header.XRCETH) && packet.isSet(IbField.XRC_RESERVED)) {
            report.note(
                    Rules.XRC_1_XRCETH,
                    String.format(
                            "the reserved byte of the XRCETH is 0x%02X; receivers ignore it, and read SRQ 0x%X",
                            packet.get(IbField.XRC_RESERVED), packet.get(IbField.XRC_SRQ)));
        }
        if (opcode.kind() == IbOpcode.Kind.FETCH_ADD && packet.isSet(IbField.COMPARE)) {
            report.note(Rules.PKT_1_HEADERS, "the compare field of a Fetch and Add is not 0; receivers ignore it");
        }
        boolean endsInAReceive = opcode.isLast() && (opcode.kind() == IbOpcode.Kind.SEND || opcode.has(Header.IMMDT));
        if (packet.isSet(IbField.SE) && !endsInAReceive) {
            report.note(
                    Rules.PKT_6_SOLICITED_BIT,
                    "SE means something only on the last packet of a Send or a Write with Immediate");
        }
        // Linux's rxe sets it on every datagram of the connection manager.
        if (packet.isSet(IbField.ACK_REQ)
                && !opcode.service().isReliable()
                && CmMessage.in(packet).isEmpty()) {
            report.note(Rules.UNR_1_NO_ACK, "AckReq is set, but " + opcode.service() + " never acknowledges");
        }
        int pad = packet.getInt(IbField.PAD_CNT);
        if ((bytes.i32(bytes.length() - 4) & ((1 << (8 * pad)) - 1)) != 0) {
            report.note(Rules.PKT_2_LENGTHS, "the pad is not zero; receivers ignore it");
        }
    }
}
