package io.qpsim.actors.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;

/** A program's standard output and error. */
final class Output {
    private static final int KEPT = 1 << 16;

    private final Consumer<String> reader;
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private final ByteBuffer undecoded = ByteBuffer.allocate(1 << 13);
    private final StringBuilder latest = new StringBuilder();

    Output(Consumer<String> reader) {
        this.reader = reader;
    }

    /** Takes what the pipe holds, up to a limit, so that a flood cannot keep us here. Returns whether there was any. */
    boolean drain(InputStream pipe) throws IOException {
        int taken = 0;
        while (taken < KEPT && pipe.available() > 0) {
            int count = Math.max(0, pipe.read(undecoded.array(), undecoded.position(), undecoded.remaining()));
            CharBuffer text = CharBuffer.allocate(undecoded.capacity());
            decoder.decode(undecoded.position(undecoded.position() + count).flip(), text, false);
            undecoded.compact();
            add(text.flip().toString());
            taken += count;
        }
        return taken > 0;
    }

    void add(String text) {
        latest.append(text);
        if (latest.length() > 2 * KEPT) {
            latest.delete(0, latest.length() - KEPT);
        }
        reader.accept(text);
    }

    @Override
    public String toString() {
        Bytes all = Bytes.utf8(latest.toString());
        return all.from(Math.max(0, all.length() - KEPT)).toUtf8();
    }
}
