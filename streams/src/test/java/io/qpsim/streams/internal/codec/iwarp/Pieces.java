package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Feeds a deframer as TCP might. */
final class Pieces {
    private Pieces() {}

    /** All that a stream yields, its end included, when it comes in random pieces of which half are tiny. */
    static List<Object> deframe(MpaMode mode, Bytes stream, long seed) {
        Random random = new Random(seed);
        Deframer deframer = new Deframer(mode);
        List<Object> found = new ArrayList<>();
        for (int at = 0; at < stream.length(); ) {
            int size = Math.min(stream.length() - at, random.nextInt(random.nextBoolean() ? 8 : 2000));
            deframer.feed(stream.slice(at, size), found::add, found::add);
            at += size;
        }
        deframer.end().ifPresent(found::add);
        return found;
    }
}
