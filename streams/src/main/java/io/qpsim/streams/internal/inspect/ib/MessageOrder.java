package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.wire.Bytes;
import org.jspecify.annotations.Nullable;

/** Whether the new request packets to one QP make whole messages. */
final class MessageOrder {
    private static final Rule RELIABLE = Rules.RSP_8_ERROR_TABLE;
    private static final Rule UNRELIABLE = Rules.UNR_2_UC_LOSES_MESSAGE;

    /** {@code first} is only the headers of the first packet, and {@code mtu} the size of its payload. */
    private record Message(Findings.Report start, IbPacket first, int mtu, long bytes) {}

    private @Nullable Message open;
    private boolean lost;

    /** Packets are missing, so nothing is known until the next message begins. */
    void loseTrack() {
        open = null;
        lost = true;
    }

    void accept(IbPacket packet, Findings.Report report) {
        IbOpcode opcode = packet.opcode();
        Rule rule = opcode.service().isReliable() ? RELIABLE : UNRELIABLE;
        Message message = open;
        open = null;
        if (message != null
                && (opcode.isFirst() || opcode.kind() != message.first.opcode().kind())) {
            report.error(rule, opcode + " comes inside the message that packet " + message.start.packet() + " began");
        } else if (message != null) {
            extend(
                    new Message(message.start, message.first, message.mtu, message.bytes + packet.payloadLength()),
                    packet,
                    rule,
                    report);
        } else if (!opcode.isFirst() && !lost) {
            report.error(rule, opcode + " comes with no message open");
        }
        if (opcode.isFirst()) {
            open = opcode.isLast()
                    ? null
                    : new Message(report, headersOf(packet), packet.payloadLength(), packet.payloadLength());
        }
        lost = open == null && !opcode.isLast();
    }

    private static IbPacket headersOf(IbPacket packet) {
        return new IbPacket(Bytes.wrap(
                packet.bytes().slice(0, packet.opcode().headerLength()).toArray()));
    }

    private void extend(Message message, IbPacket packet, Rule rule, Findings.Report report) {
        IbPacket first = message.first;
        boolean last = packet.opcode().isLast();
        if (packet.has(IbField.XRC_SRQ) && packet.get(IbField.XRC_SRQ) != first.get(IbField.XRC_SRQ)) {
            report.error(
                    Rules.XRC_1_XRCETH,
                    "the XRCETH names another SRQ than packet " + message.start.packet() + " of its message");
        }
        if (last ? packet.payloadLength() > message.mtu : packet.payloadLength() != message.mtu) {
            report.error(
                    Rules.PKT_3_PAYLOAD_SIZE,
                    "the payload has " + packet.payloadLength() + " bytes, but packet " + message.start.packet()
                            + " shows a path MTU of " + message.mtu);
        }
        if (last && first.opcode().has(Header.RETH) && first.get(IbField.DMA_LENGTH) != message.bytes) {
            // Either end may be the wrong one, so both are told.
            String problem = "the RETH length is " + first.get(IbField.DMA_LENGTH) + ", but the Write of packets "
                    + message.start.packet() + " to " + report.packet() + " holds " + message.bytes + " bytes";
            message.start.error(rule, problem);
            report.error(rule, problem);
        }
        open = last ? null : message;
    }
}
