package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.wire.Bytes;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;

/** Puts IP fragments together. A tunnel makes a full frame too long for the link, so mirrored traffic has many. */
public final class Fragments {
    /** In frames. It bounds the memory, and ends the wait long before an identification comes round again. */
    private static final int PATIENCE = 1024;

    private static final int LARGEST_DATAGRAM = 0xFFFF;

    private static final class Partial {
        final int firstFrame;
        final Map<Integer, Bytes> byOffset = new TreeMap<>();
        int frames;
        int bytes;
        int length = -1;

        Partial(int firstFrame) {
            this.firstFrame = firstFrame;
        }
    }

    private final Map<Carried.Fragment.Datagram, Partial> oldestFirst = new LinkedHashMap<>();
    private final ObjIntConsumer<Carried> sink;

    /** The sink gets what a datagram carries, or that it cannot be read, and how many frames it took. */
    public Fragments(ObjIntConsumer<Carried> sink) {
        this.sink = sink;
    }

    /** {@code frames} is how many the fragment took, which is more than one if its tunnel was in fragments too. */
    public void add(int frame, Carried.Fragment fragment, int frames) {
        giveUpBefore(frame - PATIENCE);
        Partial partial = oldestFirst.get(fragment.datagram());
        if (partial != null && partial.byOffset.containsKey(fragment.offset())) {
            // It may be of a new datagram, and to mix two would look like the sender's fault.
            oldestFirst.remove(fragment.datagram());
            sink.accept(IpLayers.FRAGMENT, partial.frames);
        }
        partial = oldestFirst.computeIfAbsent(fragment.datagram(), unused -> new Partial(frame));
        partial.byOffset.put(fragment.offset(), Bytes.wrap(fragment.bytes().toArray()));
        partial.frames += frames;
        partial.bytes += fragment.bytes().length();
        partial.length = fragment.last() ? fragment.offset() + fragment.bytes().length() : partial.length;
        if (partial.bytes > LARGEST_DATAGRAM || (partial.length >= 0 && partial.bytes >= partial.length)) {
            oldestFirst.remove(fragment.datagram());
            sink.accept(joined(fragment.datagram(), partial), partial.frames);
        }
    }

    public void finish() {
        giveUpBefore(Long.MAX_VALUE);
    }

    private static Carried joined(Carried.Fragment.Datagram datagram, Partial partial) {
        byte[] payload = new byte[partial.bytes];
        int at = 0;
        for (Map.Entry<Integer, Bytes> piece : partial.byOffset.entrySet()) {
            if (piece.getKey() != at) {
                return IpLayers.FRAGMENT;
            }
            piece.getValue().copyTo(payload, at);
            at += piece.getValue().length();
        }
        Carried carried = at == partial.length ? IpLayers.of(datagram, Bytes.wrap(payload)) : IpLayers.FRAGMENT;
        // Only a tunnel has fragments inside fragments, and tunnels have their limit.
        return carried instanceof Carried.Fragment inner
                        && inner.datagram().tunnels().equals(datagram.tunnels())
                ? Rest.MALFORMED
                : carried;
    }

    private void giveUpBefore(long frame) {
        for (Iterator<Partial> all = oldestFirst.values().iterator(); all.hasNext(); ) {
            Partial partial = all.next();
            if (partial.firstFrame >= frame) {
                return;
            }
            all.remove();
            sink.accept(IpLayers.FRAGMENT, partial.frames);
        }
    }
}
