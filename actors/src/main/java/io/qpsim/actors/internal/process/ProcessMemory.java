package io.qpsim.actors.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.host.WatchedMemory;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.UserMemory;
import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a process, through {@code /proc}. While none of its threads runs it cannot change, so reads go ahead
 * and writes are gathered, and most packets cost no system call. QPs come here from their own turns: it is a monitor.
 */
final class ProcessMemory {
    private static final int BLOCK = 1 << 16;
    private static final int READ_AHEAD = 1 << 15;

    private final int pid;
    private final Runnable onRemoteWrite;
    private @Nullable FileChannel file;
    private ByteBuffer ahead = ByteBuffer.allocate(0);
    private ByteBuffer unwritten = ByteBuffer.allocate(0);
    private long aheadAt;
    private long unwrittenAt;
    private boolean running;
    private final Shadows shadows = new Shadows(this::copyOf);

    ProcessMemory(int pid, Runnable onRemoteWrite) {
        this.pid = pid;
        this.onRemoteWrite = onRemoteWrite;
    }

    /** Fails with EFAULT unless the range is mapped, as pinning it would. */
    synchronized UserMemory view(long start, long length, Set<Access> access) {
        Checks.require(length > 0, Errno.EINVAL, "a region cannot be empty");
        boolean isWritten = access.contains(Access.LOCAL_WRITE);
        boolean isRemote = access.contains(Access.REMOTE_WRITE) || access.contains(Access.REMOTE_ATOMIC);
        try {
            Checks.require(
                    start >= 0 && start + length > 0 && isMapped(start, start + length, isWritten),
                    Errno.EFAULT,
                    "the %d bytes at 0x%x are not all %s"
                            .formatted(length, start, isWritten ? "mapped and writable" : "mapped"));
            if (file == null) {
                file = FileChannel.open(
                        Path.of("/proc/" + pid + "/mem"), StandardOpenOption.READ, StandardOpenOption.WRITE);
                ahead = ByteBuffer.allocateDirect(BLOCK).limit(0);
                unwritten = ByteBuffer.allocateDirect(BLOCK);
            }
        } catch (IOException denied) {
            throw new Misuse("memory that qpsim may not reach (" + denied
                    + "); the program must be dumpable, and kernel.yama.ptrace_scope at most 1");
        }
        return new WatchedMemory() {
            @Override
            public void watch(long offset, long size, boolean isFilled) {
                synchronized (ProcessMemory.this) {
                    if (offset >= 0 && offset <= length - size) {
                        shadows.watch(start + offset, size, isFilled);
                    }
                }
            }

            @Override
            public boolean release(long offset, long size) {
                synchronized (ProcessMemory.this) {
                    return shadows.release(start + offset, size);
                }
            }

            @Override
            public void read(long offset, ByteBuffer into) {
                ProcessMemory.this.read(start + offset, start + length, into);
            }

            @Override
            public void write(long offset, Bytes bytes) {
                ProcessMemory.this.write(start + offset, bytes);
                if (isRemote) {
                    onRemoteWrite.run();
                }
            }
        };
    }

    synchronized void setRunning(boolean runs) {
        running = runs;
        if (runs) {
            shadows.onTurn();
        }
        flush();
        ahead.limit(0);
    }

    synchronized void close() {
        shadows.stop();
        try {
            if (file != null) {
                file.close();
            }
            file = null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isMapped(long start, long end, boolean isWritten) throws IOException {
        long reached = start;
        for (String line : Files.readAllLines(Path.of("/proc/" + pid + "/maps"), ISO_8859_1)) {
            int dash = line.indexOf('-');
            int space = line.indexOf(' ');
            long from = Long.parseUnsignedLong(line, 0, dash, 16);
            long to = Long.parseUnsignedLong(line, dash + 1, space, 16);
            reached = from <= reached && reached < to && line.startsWith(isWritten ? "rw" : "r", space + 1)
                    ? to
                    : reached;
        }
        return reached >= end;
    }

    private byte[] copyOf(long address, int length) {
        ByteBuffer copy = ByteBuffer.allocate(length);
        read(address, address + length, copy);
        return copy.array();
    }

    /** What is no longer mapped reads as zeros. */
    private synchronized void read(long address, long regionEnd, ByteBuffer into) {
        for (long at = address; into.hasRemaining(); ) {
            if (running || at < aheadAt || at >= aheadAt + ahead.limit()) {
                flush();
                aheadAt = at;
                ahead.clear().limit((int)
                        Math.min(regionEnd - at, running ? Math.min(BLOCK, into.remaining()) : READ_AHEAD));
                transfer(() -> requireNonNull(file).read(ahead, aheadAt));
                if (!ahead.flip().hasRemaining()) {
                    return;
                }
            }
            int offset = (int) (at - aheadAt);
            int count = Math.min(into.remaining(), ahead.limit() - offset);
            ahead.get(offset, into.array(), into.arrayOffset() + into.position(), count);
            into.position(into.position() + count);
            at += count;
        }
    }

    private synchronized void write(long address, Bytes bytes) {
        shadows.beforeWrite(address, bytes);
        if (address < aheadAt + ahead.limit() && aheadAt < address + bytes.length()) {
            ahead.limit(0);
        }
        for (int done = 0; done < bytes.length() && file != null; ) {
            if (address + done != unwrittenAt + unwritten.position() || !unwritten.hasRemaining()) {
                flush();
                unwrittenAt = address + done;
            }
            int count = Math.min(bytes.length() - done, unwritten.remaining());
            unwritten.put(bytes.slice(done, count).toArray());
            done += count;
        }
        if (running) {
            flush();
        }
    }

    private void flush() {
        if (unwritten.position() > 0) {
            transfer(() -> requireNonNull(file).write(unwritten.flip(), unwrittenAt));
            unwritten.clear();
        }
    }

    private interface Transfer {
        void run() throws IOException;
    }

    /** An adapter would go on using the pages that it has pinned, which the program no longer sees. */
    private void transfer(Transfer transfer) {
        try {
            if (file != null) {
                transfer.run();
            }
        } catch (IOException unmapped) {
            return;
        }
    }
}
