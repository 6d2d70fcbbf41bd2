package io.qpsim.actors.internal.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** Our end of a real socket that stands for a channel, a device or a TCP socket in the program. */
final class Descriptor {
    final SocketChannel channel;
    private final int number;
    private boolean holdsAByte;

    /** {@code number} is the program's for it. */
    Descriptor(SocketChannel channel, int number) {
        this.channel = channel;
        this.number = number;
    }

    /** Returns whether it was not readable before. */
    boolean makeReadable() {
        if (holdsAByte) {
            return false;
        }
        holdsAByte = true;
        try {
            channel.write(ByteBuffer.allocate(1));
        } catch (IOException closedByTheProgram) {
            return false;
        }
        return true;
    }

    /** Only the program can take the byte back, and it does so with this reply. */
    void makeUnreadable(Reply reply) {
        makeUnreadable(reply, number);
    }

    void makeUnreadable(Reply reply, int numberNow) {
        if (holdsAByte) {
            holdsAByte = false;
            reply.drain(numberNow);
        }
    }

    void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
