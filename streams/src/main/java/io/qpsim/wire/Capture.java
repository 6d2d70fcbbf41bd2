package io.qpsim.wire;

import io.qpsim.codes.Transport;
import io.qpsim.config.internal.Units;
import io.qpsim.streams.internal.codec.net.Ecn;
import io.qpsim.streams.internal.model.WentLive;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the frames of a run as pcapng, with each injected fault as a comment on its packet. That of a live run has
 * real times, and says in its own comment and in its first packet's which headers are made up.
 */
public final class Capture implements Consumer<Event> {
    private static final int SECTION_HEADER = 0x0A0D0D0A;
    private static final int BYTE_ORDER_MAGIC = 0x1A2B3C4D;
    private static final int INTERFACE_DESCRIPTION = 1;
    private static final int ENHANCED_PACKET = 6;
    private static final short LINKTYPE_ETHERNET = 1;
    /** Wireshark reads native InfiniBand only inside Endace's record format. */
    private static final short LINKTYPE_ERF = 197;

    private static final int ERF_HEADER = 16;
    private static final byte ERF_INFINIBAND = 21;
    private static final byte ERF_VARYING_LENGTH = 4;
    private static final int OPT_END = 0;
    private static final int OPT_COMMENT = 1;
    private static final int SHB_USERAPPL = 4;
    private static final int IF_TSRESOL = 9;
    private static final int MAX_COMMENT = 4096;

    private static final int MOST_HELD_BYTES = 64 << 20;

    private record Held(int interfaceNumber, long nanos, Bytes frame, List<String> comments) {}

    private final OutputStream out;
    private final boolean isNative;
    private final ByteBuffer block = ByteBuffer.allocate(1 << 17).order(ByteOrder.LITTLE_ENDIAN);
    /** Faults that hit no frame in flight wait here for the next frame. */
    private final List<String> comments = new ArrayList<>();

    /**
     * A frame that switches may mark is written once, as its receiver gets it. So it waits here, by its event, and
     * those that follow wait behind it.
     */
    private final Map<EventId, Held> held = new LinkedHashMap<>();

    private long heldBytes;
    private long epochNanos;
    private boolean begun;
    private boolean hasEthernetBeside;
    private @Nullable IOException failure;

    /** The caller buffers and closes the stream. */
    public Capture(OutputStream out, Transport transport) {
        this.out = out;
        isNative = transport == Transport.IB;
    }

    /** Written as late as can be, so that it can say that the run is live. */
    private void header(Optional<String> comment) {
        if (begun) {
            return;
        }
        begun = true;
        begin(SECTION_HEADER)
                .putInt(BYTE_ORDER_MAGIC)
                .putShort((short) 1)
                .putShort((short) 0)
                .putLong(-1);
        option(SHB_USERAPPL, Bytes.utf8("qpsim"));
        comment.ifPresent(text -> option(OPT_COMMENT, Bytes.utf8("qpsim: " + text)));
        end(true);
        describeInterface(isNative ? LINKTYPE_ERF : LINKTYPE_ETHERNET);
    }

    private void describeInterface(short linkType) {
        begin(INTERFACE_DESCRIPTION).putShort(linkType).putShort((short) 0).putInt(0);
        option(IF_TSRESOL, Bytes.wrap(new byte[] {9}));
        end(true);
    }

    @Override
    public void accept(Event event) {
        if (event.detail() instanceof WireEvent.Injected injected) {
            comments.add(injected.what() + " on " + event.origin() + " at " + Units.format(event.timeNanos()));
        } else if (event.detail() instanceof WentLive live) {
            epochNanos = live.epochNanos();
            header(Optional.of(live.describe()));
            comments.add(live.describe());
        } else if (event.detail() instanceof WireEvent.Sent sent) {
            header(Optional.empty());
            comments.addAll(sent.faults());
            // On InfiniBand, plain TCP has an interface of its own, as if the hosts had Ethernet too.
            boolean isBeside = isNative && sent.packet() instanceof WirePacket packet && packet.isOutOfBand();
            if (isBeside && !hasEthernetBeside) {
                hasEthernetBeside = true;
                describeInterface(LINKTYPE_ETHERNET);
            }
            Held frame = new Held(
                    isBeside ? 1 : 0,
                    epochNanos + event.timeNanos(),
                    isNative && !isBeside ? inErf(event.timeNanos(), sent.frame()) : sent.frame(),
                    List.copyOf(comments));
            comments.clear();
            if (held.isEmpty() && (isNative || epochNanos != 0 || Ecn.ofFrame(sent.frame()) != Ecn.ECT_0)) {
                packet(frame);
            } else {
                held.put(event.id(), frame);
                heldBytes += frame.frame.length();
                writeHeldBeyond(MOST_HELD_BYTES);
            }
        } else if (event.detail() instanceof WireEvent.Marked marked) {
            held.computeIfPresent(
                    event.cause(),
                    (id, old) -> new Held(
                            old.interfaceNumber,
                            old.nanos,
                            marked.frame(),
                            Stream.of(old.comments, List.of("marked at " + event.origin()), marked.faults())
                                    .flatMap(List::stream)
                                    .toList()));
        }
    }

    private void writeHeldBeyond(long bytes) {
        for (Iterator<Held> oldest = held.values().iterator(); heldBytes > bytes; oldest.remove()) {
            Held frame = oldest.next();
            heldBytes -= frame.frame.length();
            packet(frame);
        }
    }

    /** Flushes, and throws what any earlier write threw: a full disk must not look like a fault of the run. */
    public void finish() throws IOException {
        header(Optional.empty());
        writeHeldBeyond(0);
        if (failure != null) {
            throw failure;
        }
        out.flush();
    }

    /** Its time is little-endian, with a binary fraction of a second. */
    private static Bytes inErf(long nanos, Bytes frame) {
        long time = (nanos / 1_000_000_000) << 32 | ((nanos % 1_000_000_000) << 32) / 1_000_000_000;
        return Bytes.wrap(ByteBuffer.allocate(ERF_HEADER)
                        .putLong(Long.reverseBytes(time))
                        .put(ERF_INFINIBAND)
                        .put(ERF_VARYING_LENGTH)
                        .putShort((short) (ERF_HEADER + frame.length()))
                        .putShort((short) 0)
                        .putShort((short) frame.length())
                        .array())
                .concat(frame);
    }

    private void packet(Held packet) {
        Bytes frame = packet.frame;
        begin(ENHANCED_PACKET)
                .putInt(packet.interfaceNumber)
                .putInt((int) (packet.nanos >>> 32))
                .putInt((int) packet.nanos)
                .putInt(frame.length())
                .putInt(frame.length());
        padded(frame);
        if (!packet.comments.isEmpty()) {
            String text = "qpsim: " + String.join("; ", packet.comments);
            option(OPT_COMMENT, Bytes.utf8(text.substring(0, Math.min(text.length(), MAX_COMMENT))));
        }
        end(!packet.comments.isEmpty());
    }

    private ByteBuffer begin(int type) {
        return block.clear().putInt(type).putInt(0);
    }

    private void option(int code, Bytes value) {
        block.putShort((short) code).putShort((short) value.length());
        padded(value);
    }

    private void padded(Bytes bytes) {
        bytes.copyTo(block.array(), block.position());
        block.position(block.position() + bytes.length());
        while (block.position() % 4 != 0) {
            block.put((byte) 0);
        }
    }

    private void end(boolean hasOptions) {
        if (hasOptions) {
            option(OPT_END, Bytes.EMPTY);
        }
        int length = block.position() + 4;
        block.putInt(length).putInt(4, length);
        try {
            if (failure == null) {
                out.write(block.array(), 0, length);
            }
        } catch (IOException e) {
            failure = e;
        }
    }
}
