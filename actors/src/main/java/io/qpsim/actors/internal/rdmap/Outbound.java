package io.qpsim.actors.internal.rdmap;

import io.qpsim.streams.internal.framing.FramingStage;
import io.qpsim.streams.internal.iwarp.DdpSegment;
import io.qpsim.streams.internal.iwarp.Opcode;
import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;
import java.util.function.Consumer;

/** The way out of a stream: its MSNs, and how much TCP will still take. */
final class Outbound {
    private final Consumer<FramingStage.Ulpdu> sink;
    private final int mulpdu;
    private final int window;
    private final int[] lastMsn = new int[Opcode.QUEUES];
    private long sent;
    private long lastReceipt;
    private long acknowledged;

    Outbound(Consumer<FramingStage.Ulpdu> sink, int mulpdu, int window) {
        this.sink = sink;
        this.mulpdu = mulpdu;
        this.window = window;
    }

    boolean hasRoom() {
        return sent - acknowledged < window;
    }

    /** The payload of the next segment of a message that has this much left. */
    int payloadSize(Opcode opcode, long left) {
        return (int)
                Math.min(left, mulpdu - (opcode.isTagged() ? DdpSegment.TAGGED_HEADER : DdpSegment.UNTAGGED_HEADER));
    }

    /** Each queue's first MSN is 1 (RFC 5041 4.3). */
    int nextMsn(Opcode opcode) {
        return ++lastMsn[opcode.queue()];
    }

    /** Asks for a receipt four times a window: enough to keep it full, at a fraction of the messages. */
    void send(Bytes ulpdu, EventId cause) {
        send(ulpdu, cause, sent + ulpdu.length() - lastReceipt >= window / 4);
    }

    /** Returns what {@link #onAcknowledged} will be given when the peer's TCP has it. */
    long send(Bytes ulpdu, EventId cause, boolean receipt) {
        sent += ulpdu.length();
        lastReceipt = receipt ? sent : lastReceipt;
        sink.accept(new FramingStage.Ulpdu(ulpdu, cause, receipt ? sent : 0));
        return sent;
    }

    void onAcknowledged(long receipt) {
        acknowledged = receipt;
    }
}
