package io.qpsim.streams.internal.model;

import io.qpsim.wire.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The array of one outgoing frame. Like an sk_buff it has room at both ends, so that each layer adds its header and
 * trailer without copying the payload. What a layer has written never changes, so views of it stay immutable.
 */
public final class FrameBuffer {
    /** Ethernet, IP, TCP and MPA's length. */
    private static final int HEADROOM = 56;

    /** MPA's pad and CRC. */
    private static final int TAILROOM = 8;

    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private final byte[] array;
    private int start;
    private int end;

    private FrameBuffer(byte[] array, int start, int end) {
        this.array = array;
        this.start = start;
        this.end = end;
    }

    /** Zeros, with room round them. */
    public static FrameBuffer of(int size) {
        return new FrameBuffer(new byte[HEADROOM + size + TAILROOM], HEADROOM, HEADROOM + size);
    }

    /** The buffer under the {@link #writer} of one that has not grown. */
    @SuppressWarnings("ByteBufferBackingArray") // It was wrapped here.
    public static FrameBuffer under(ByteBuffer writer) {
        return new FrameBuffer(writer.array(), HEADROOM, writer.limit());
    }

    /**
     * Some bytes with zeros before and behind them.
     *
     * @param own the buffer that the bytes are a view of, if they have one. It grows, unless it has done so before
     */
    public static FrameBuffer around(Bytes bytes, @Nullable FrameBuffer own, int before, int behind) {
        if (own != null
                && own.end - own.start == bytes.length()
                && before <= own.start
                && behind <= own.array.length - own.end) {
            own.start -= before;
            own.end += behind;
            return own;
        }
        FrameBuffer copy = of(before + bytes.length() + behind);
        bytes.copyTo(copy.array, copy.start + before);
        return copy;
    }

    public Bytes bytes() {
        return Bytes.wrap(array).slice(start, end - start);
    }

    /** Its position is at the first byte, which is not index 0, and its limit is the end. */
    public ByteBuffer writer() {
        return ByteBuffer.wrap(array, start, end - start);
    }

    public int length() {
        return end - start;
    }

    public void putShort(int at, int value) {
        SHORT.set(array, start + at, (short) value);
    }

    public void putInt(int at, int value) {
        INT.set(array, start + at, value);
    }

    public void put(int at, Bytes bytes) {
        bytes.copyTo(array, start + at);
    }

    public void set(BitField field, int base, long value) {
        field.write(array, start + base, value);
    }
}
