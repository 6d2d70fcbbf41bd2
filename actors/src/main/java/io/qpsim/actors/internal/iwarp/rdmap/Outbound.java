package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.FrameBuffer;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.trace.EventId;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The way out of a stream: its MSNs, and how much TCP will still take. */
final class Outbound {
    private final Consumer<FramingStage.Ulpdu> sink;
    private final Credit credit;
    private final int mulpdu;
    private final int firstWindow;
    private final int[] lastMsn = new int[Opcode.QUEUES];
    private long lastReceipt;

    Outbound(Consumer<FramingStage.Ulpdu> sink, Credit credit, int mulpdu, int firstWindow) {
        this.credit = credit;
        this.sink = sink;
        this.mulpdu = mulpdu;
        this.firstWindow = firstWindow;
    }

    boolean hasRoom() {
        long window = window();
        return credit.hasRoom(window, window - 1);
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

    void send(Bytes ulpdu, EventId cause) {
        send(ulpdu, null, cause, false);
    }

    /** A segment that {@link DdpSegment} has begun, with its payload in. */
    void send(ByteBuffer segment, EventId cause) {
        FrameBuffer buffer = FrameBuffer.under(segment);
        send(buffer.bytes(), buffer, cause, false);
    }

    /** Returns a receipt for {@link #isAcknowledged}. */
    long sendWithReceipt(Bytes ulpdu, EventId cause) {
        send(ulpdu, null, cause, true);
        return lastReceipt;
    }

    boolean isAcknowledged(long receipt) {
        return receipt <= credit.returned();
    }

    /** Asks for a receipt at least four times a window: enough to keep it full. */
    private void send(Bytes ulpdu, @Nullable FrameBuffer buffer, EventId cause, boolean needsReceipt) {
        long sent = credit.take(ulpdu.length());
        boolean receipt = needsReceipt || sent - lastReceipt >= window() / 4;
        lastReceipt = receipt ? sent : lastReceipt;
        sink.accept(new FramingStage.Ulpdu(ulpdu, cause, receipt ? sent : 0, buffer));
    }

    /** Like Linux's send buffer it grows with use, so that a long transfer fills the link. */
    private long window() {
        return firstWindow + Math.min(3L * firstWindow, credit.returned() / 16);
    }
}
