package io.qpsim.actors.internal.process;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.PortAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;

/** An errno and some words. */
final class Reply implements Answer {
    private long[] words = new long[16];
    private int size;
    private int drains;
    private Errno errno = Errno.SUCCESS;
    private String why = "";

    static Reply of(long... results) {
        return new Reply().and(results);
    }

    static Reply nothingYet() {
        return of().failed(Errno.EAGAIN, "");
    }

    static Reply refusing(VerbsException refusal) {
        return of().failed(refusal);
    }

    Reply and(long... results) {
        words = size + results.length > words.length ? Arrays.copyOf(words, 2 * (size + results.length)) : words;
        System.arraycopy(results, 0, words, size, results.length);
        size += results.length;
        return this;
    }

    Reply and(boolean flag) {
        return and(flag ? 1 : 0);
    }

    Reply and(Gid gid) {
        return and(gid.prefix(), gid.interfaceId());
    }

    Reply and(PortAddress address) {
        return and((long) address.address().bits() << 32 | address.port());
    }

    Reply and(Bytes bytes) {
        long[] packed = new long[(bytes.length() + 7) / 8];
        ByteBuffer.wrap(Arrays.copyOf(bytes.toArray(), packed.length * 8))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(packed);
        return and(bytes.length()).and(packed);
    }

    Reply failed(VerbsException refusal) {
        return failed(refusal.errno(), String.valueOf(refusal.getMessage()));
    }

    Reply failed(Errno error, String message) {
        errno = error;
        why = message.isEmpty() ? error.name() : message;
        return this;
    }

    /** Has the thread take a byte from one of its descriptors. These come last. */
    void drain(int descriptor) {
        and(descriptor);
        drains++;
    }

    long[] results() {
        return Arrays.copyOf(words, size);
    }

    Errno errno() {
        return errno;
    }

    /** The errno, and the reason if there is one. */
    String why() {
        return why;
    }

    long[] encode() {
        long[] all = new long[3 + size];
        all[0] = all.length;
        all[1] = errno.number();
        all[2] = drains;
        System.arraycopy(words, 0, all, 3, size);
        return all;
    }

    @Override
    public Optional<Reply> poll() {
        return Optional.of(this);
    }
}
