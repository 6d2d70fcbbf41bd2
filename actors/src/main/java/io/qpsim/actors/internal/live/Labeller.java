package io.qpsim.actors.internal.live;

import static java.util.Objects.requireNonNullElseGet;

import io.qpsim.actors.internal.raw.Startup;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Deframer;
import io.qpsim.streams.internal.codec.iwarp.Fpdu;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.iwarp.StartupContent;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Op;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts what a real peer sends into its start-up frame and its FPDUs, and labels each as a simulated sender would have,
 * so that patterns and faults work on them. It judges nothing and changes no byte. What is not MPA passes as it comes.
 */
final class Labeller {
    /** RFC 5044 7.1.1. A host refuses a longer frame at its header, so the header must not be held back. */
    private static final int MOST_PRIVATE_DATA = 512;

    private final BiConsumer<Bytes, Content> out;
    private final Startup hosts = new Startup();
    private final Startup peers = new Startup();
    private @Nullable Deframer deframer;
    private Bytes held = Bytes.EMPTY;
    private long position;
    private boolean lost;

    Labeller(BiConsumer<Bytes, Content> out) {
        this.out = out;
    }

    void fromHost(Bytes bytes) {
        hosts.feed(bytes);
    }

    void fromPeer(Bytes bytes) {
        held = held.isEmpty() ? bytes : held.concat(bytes);
        Bytes rest = lost ? Bytes.EMPTY : peers.isOver() ? bytes : afterStartup(bytes);
        if (!rest.isEmpty()) {
            MpaMode mode = peers.modeTowards(hosts);
            // The CRC is the host's to check.
            deframer = requireNonNullElseGet(deframer, () -> new Deframer(new MpaMode(false, mode.markers())));
            deframer.feed(rest, segment -> onFpdu(segment, mode), fault -> lost = true);
        }
        if (lost) {
            flush();
        }
    }

    /** Passes on the start of a frame whose end will not come. */
    void flush() {
        pass(held.length(), new Content.Bare(Op.TCP_DATA));
    }

    private Bytes afterStartup(Bytes bytes) {
        Bytes rest = peers.feed(bytes);
        lost = held.length() >= MpaFrame.HEADER
                && (!StartupContent.of(held).op().isStartupFrame()
                        || (!peers.isOver() && held.u16(MpaFrame.HEADER - 2) > MOST_PRIVATE_DATA));
        if (peers.isOver() && !lost) {
            pass(held.length() - rest.length(), peers.frame());
        }
        return lost ? Bytes.EMPTY : rest;
    }

    private void onFpdu(DdpSegment segment, MpaMode mode) {
        int size = mode.size(segment.bytes().length(), position);
        pass(size, new Fpdu(segment, mode, position, held.slice(0, size)));
        position += size;
    }

    private void pass(int size, Content content) {
        if (size > 0) {
            out.accept(held.slice(0, size), content);
            held = held.from(size);
        }
    }
}
