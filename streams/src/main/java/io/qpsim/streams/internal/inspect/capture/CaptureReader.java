package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.wire.Bytes;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Reads pcap or pcapng, gzipped or not, in one pass and as far as the file is sound. */
public abstract sealed class CaptureReader permits PcapReader, PcapngReader {
    /** Well above what any link or offload gives; libpcap's own limit is 256 KiB. */
    static final int LARGEST_FRAME = 1 << 20;

    private static final int BUFFER = 1 << 17;
    private static final int GZIP_MAGIC = 0x1F8B;
    /** No capture is shorter. */
    private static final int HEAD = 24;

    private final InputStream in;
    private Bytes chunk = Bytes.EMPTY;
    private int taken;
    private int frames;
    private @Nullable String damage;
    private boolean corrupt;

    boolean littleEndian;

    CaptureReader(InputStream in) {
        this.in = in;
    }

    /** Empty if the bytes are no capture; unless they are gzipped, the stream is then still at its start. */
    public static Optional<CaptureReader> open(PushbackInputStream file) throws IOException {
        PushbackInputStream in = unzipped(file);
        Bytes head = peek(in);
        if (head.length() < HEAD) {
            return Optional.empty();
        }
        if (PcapngReader.opens(head)) {
            return Optional.of(new PcapngReader(in));
        }
        return PcapReader.opens(head) ? Optional.of(new PcapReader(in)) : Optional.empty();
    }

    /** The stream itself, unless it is gzipped. */
    public static PushbackInputStream unzipped(PushbackInputStream file) throws IOException {
        Bytes head = peek(file);
        if (head.length() < 2 || head.u16(0) != GZIP_MAGIC) {
            return file;
        }
        // GZIPInputStream looks for another member only if bytes are available, and a slow pipe may have none yet.
        InputStream neverDry = new FilterInputStream(file) {
            @Override
            public int available() {
                return 1;
            }
        };
        return peekable(new GZIPInputStream(neverDry, BUFFER));
    }

    /** What {@link #open} needs. */
    public static PushbackInputStream peekable(InputStream in) {
        return new PushbackInputStream(in, HEAD);
    }

    /** {@code pcap} or {@code pcapng}. */
    public abstract String format();

    /** Null at the end of what can be read. */
    public @Nullable Frame next() {
        try {
            return damage == null ? read() : null;
        } catch (EOFException e) {
            damage = "the file is cut short " + place();
        } catch (IOException e) {
            corrupt = true;
            damage = "the file cannot be read " + place() + ": " + e.getMessage();
        }
        return null;
    }

    /** Why {@link #next} stopped before the end of the file. */
    public Optional<String> damage() {
        return Optional.ofNullable(damage);
    }

    /** Whether the damage is worse than a missing end, so that frames may lie unread behind it. */
    public boolean isCorrupt() {
        return corrupt;
    }

    abstract @Nullable Frame read() throws IOException;

    /** Reads the bytes of a frame. */
    Frame frame(long timeNanos, int linkType, long captured, long original) throws IOException {
        if (captured > LARGEST_FRAME) {
            throw new IOException("a frame claims " + captured + " bytes, and the limit is " + LARGEST_FRAME);
        }
        if (frames == Integer.MAX_VALUE) {
            throw new IOException("that is the most frames that can be numbered; split the file");
        }
        Bytes bytes = take((int) captured);
        int missing = (int) Math.max(0, Math.min(original, LARGEST_FRAME) - captured);
        return new Frame(++frames, timeNanos, linkType, bytes, missing);
    }

    Bytes take(int length) throws IOException {
        if (!has(length)) {
            throw new EOFException();
        }
        taken += length;
        return chunk.slice(taken - length, length);
    }

    boolean isAtEnd() throws IOException {
        return !has(1);
    }

    /** It reads what it skips, because a pipe cannot seek and a file seeks past its end. */
    void skip(long length) throws IOException {
        for (long left = length; left > 0; left -= BUFFER) {
            take((int) Math.min(left, BUFFER));
        }
    }

    /**
     * Frames are slices of a chunk, which is never written again once it has been sliced. Reading ahead on another thread
     * gains nothing: the bytes must still come to this core.
     */
    private boolean has(int length) throws IOException {
        return chunk.length() - taken >= length || refill(length);
    }

    private boolean refill(int length) throws IOException {
        byte[] bytes = new byte[length + BUFFER];
        int filled = chunk.length() - taken;
        chunk.from(taken).copyTo(bytes, 0);
        for (int read = 0; read >= 0 && filled < length; filled += Math.max(0, read)) {
            read = in.read(bytes, filled, bytes.length - filled);
        }
        chunk = Bytes.wrap(bytes).slice(0, filled);
        taken = 0;
        return filled >= length;
    }

    int u16(Bytes bytes, int at) {
        return littleEndian ? bytes.u8(at) | bytes.u8(at + 1) << 8 : bytes.u16(at);
    }

    long u32(Bytes bytes, int at) {
        return Integer.toUnsignedLong(littleEndian ? Integer.reverseBytes(bytes.i32(at)) : bytes.i32(at));
    }

    private String place() {
        return frames == 0 ? "before its first frame" : "after frame " + frames;
    }

    private static Bytes peek(PushbackInputStream in) throws IOException {
        byte[] head = in.readNBytes(HEAD);
        in.unread(head);
        return Bytes.wrap(head);
    }
}
