package io.qpsim.actors.internal.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One connection from a program. Its first request says what it is: a thread, a descriptor or the supervisor. */
final class Link {
    private static final int LARGEST_MESSAGE = 8192;

    final SocketChannel channel;
    /** What has come and has not been taken. A thread sends only one at a time. */
    final ArrayDeque<Request> requests = new ArrayDeque<>(1);

    private ByteBuffer in = ByteBuffer.allocate(128).order(ByteOrder.LITTLE_ENDIAN);
    private @Nullable ByteBuffer out;
    private boolean closed;

    Link(SocketChannel channel) {
        this.channel = channel;
    }

    boolean isClosed() {
        return closed;
    }

    /** Takes what has come. */
    void receive() {
        try {
            boolean wasFull = true;
            while (wasFull && !closed) {
                if (channel.read(in) < 0) {
                    close();
                }
                wasFull = !in.hasRemaining();
                takeWholeRequests();
                in = wasFull && in.capacity() < LARGEST_MESSAGE
                        ? ByteBuffer.allocateDirect(LARGEST_MESSAGE)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .put(in.flip())
                        : in;
            }
        } catch (IOException reset) {
            close();
        }
    }

    /** The other end reads all that it is sent, so there is always room. */
    void send(long... words) {
        ByteBuffer buffer =
                out == null ? ByteBuffer.allocateDirect(LARGEST_MESSAGE).order(ByteOrder.LITTLE_ENDIAN) : out.clear();
        out = buffer;
        for (long word : words) {
            buffer.putLong(word);
        }
        try {
            channel.write(buffer.flip());
        } catch (IOException gone) {
            close();
        }
    }

    void close() {
        closed = true;
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void takeWholeRequests() {
        in.flip();
        while (in.remaining() >= Long.BYTES && in.remaining() >= nextSize()) {
            if (nextSize() < Request.ARGUMENTS) {
                close();
                break;
            }
            byte[] bytes = new byte[nextSize()];
            in.get(bytes);
            requests.add(new Request(bytes));
        }
        in.compact();
    }

    /** 0 if the program has written something else on our descriptor. */
    private int nextSize() {
        long words = in.getLong(in.position());
        return words > 0 && words <= LARGEST_MESSAGE / Long.BYTES ? (int) words * Long.BYTES : 0;
    }
}
