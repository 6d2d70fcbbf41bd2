package io.qpsim.actors.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** What a thread asks: a head, as {@code message.c} lays it out, and then arguments, which are read in order. */
final class Request {
    private static final int OPERATION = 24;
    private static final int CALL = 48;
    static final int ARGUMENTS = 80;

    final String operation;
    private final ByteBuffer words;

    Request(byte[] bytes) {
        words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(ARGUMENTS);
        operation = nameAt(OPERATION, CALL);
    }

    /** What the thread's clocks show. */
    long time() {
        return words.getLong(8);
    }

    /** It has started or signalled a thread or a process. */
    boolean hasChangedTheTree() {
        return (words.getLong(16) & 1) != 0;
    }

    /** It has done nothing since it last waited, but look again. */
    boolean isInVain() {
        return (words.getLong(16) & 2) != 0;
    }

    boolean readsInput() {
        return (words.getLong(16) & 4) != 0;
    }

    /** The function that the program called; empty outside any. */
    String call() {
        return nameAt(CALL, ARGUMENTS);
    }

    Request fromTheStart() {
        words.position(ARGUMENTS);
        return this;
    }

    boolean hasMore() {
        return words.hasRemaining();
    }

    long word() {
        return words.getLong();
    }

    int number() {
        return (int) word();
    }

    boolean flag() {
        return word() != 0;
    }

    Bytes bytes() {
        int length = number();
        Bytes bytes = Bytes.wrap(words.array()).slice(words.position(), length);
        words.position(words.position() + (length + 7) / 8 * 8);
        return bytes;
    }

    Gid gid() {
        return new Gid(word(), word());
    }

    PortAddress address() {
        long packed = word();
        return new PortAddress(new Ipv4Address((int) (packed >>> 32)), (int) packed);
    }

    private String nameAt(int start, int limit) {
        int end = start;
        while (end < limit && words.get(end) != 0) {
            end++;
        }
        return new String(words.array(), start, end - start, ISO_8859_1);
    }
}
