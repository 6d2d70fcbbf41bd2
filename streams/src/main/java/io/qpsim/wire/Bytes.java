package io.qpsim.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qpsim.config.internal.Vocabulary;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** An immutable run of bytes. Slices share their array, and numbers are read big-endian. */
public final class Bytes {
    /** No bytes. */
    public static final Bytes EMPTY = new Bytes(new byte[0], 0, 0);

    private static final VarHandle CHAR = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int MOST_SHOWN = 48;

    private final byte[] array;
    private final int offset;
    private final int length;

    private Bytes(byte[] array, int offset, int length) {
        this.array = array;
        this.offset = offset;
        this.length = length;
    }

    /** Takes over the array without copying it: the caller must not change it afterwards. */
    public static Bytes wrap(byte[] array) {
        return new Bytes(array, 0, array.length);
    }

    /** The text in UTF-8. */
    public static Bytes utf8(String text) {
        return wrap(text.getBytes(UTF_8));
    }

    /** Reads pairs of hex digits. White space and colons are passed over, as is a leading {@code 0x}. */
    public static Bytes hex(String text) {
        try {
            return wrap(HexFormat.of().parseHex(text.replaceAll("[\\s:]|\\b0[xX]", "")));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    Vocabulary.quote(text) + " is not hex; give two digits for each byte, like \"00ff 1a2b\"", e);
        }
    }

    /** How many bytes there are. */
    public int length() {
        return length;
    }

    /** Whether there are none. */
    public boolean isEmpty() {
        return length == 0;
    }

    /** The unsigned byte at this index. */
    public int u8(int at) {
        return array[offset + Objects.checkIndex(at, length)] & 0xFF;
    }

    /** The unsigned 16 bits from this index. */
    public int u16(int at) {
        return (char) CHAR.get(array, offset + within(at, 2));
    }

    /** The signed 32 bits from this index. */
    public int i32(int at) {
        return (int) INT.get(array, offset + within(at, 4));
    }

    /** The unsigned 32 bits from this index. */
    public long u32(int at) {
        return Integer.toUnsignedLong(i32(at));
    }

    /** The signed 64 bits from this index. */
    public long i64(int at) {
        return (long) LONG.get(array, offset + within(at, 8));
    }

    /** This many bytes from an index, without a copy. */
    public Bytes slice(int from, int size) {
        return new Bytes(array, offset + Objects.checkFromIndexSize(from, size, length), size);
    }

    /** The bytes from this index on, without a copy. */
    public Bytes from(int start) {
        return slice(start, length - start);
    }

    /** Whether the first bytes equal the prefix. */
    public boolean startsWith(Bytes prefix) {
        return prefix.length <= length && slice(0, prefix.length).equals(prefix);
    }

    /** These bytes, and then the tail's. */
    public Bytes concat(Bytes tail) {
        byte[] both = new byte[length + tail.length];
        copyTo(both, 0);
        tail.copyTo(both, length);
        return wrap(both);
    }

    /** Copies all the bytes into the target, from this index of it. */
    public void copyTo(byte[] target, int at) {
        System.arraycopy(array, offset, target, at, length);
    }

    /** A copy that the caller may change. */
    public byte[] toArray() {
        return Arrays.copyOfRange(array, offset, offset + length);
    }

    /** Feeds all the bytes to the checksum. */
    public void addTo(Checksum checksum) {
        checksum.update(array, offset, length);
    }

    /** The bytes as UTF-8 text, with U+FFFD for what is malformed. */
    public String toUtf8() {
        return new String(array, offset, length, UTF_8);
    }

    /** Two lower-case digits for each byte. */
    public String toHex() {
        return HexFormat.of().formatHex(array, offset, offset + length);
    }

    /** In this form the compiler can lift the check out of a loop. */
    private int within(int at, int size) {
        return Objects.checkIndex(at, length - size + 1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes that
                && Arrays.equals(array, offset, offset + length, that.array, that.offset, that.offset + that.length);
    }

    @Override
    public int hashCode() {
        return ByteBuffer.wrap(array, offset, length).hashCode();
    }

    /** The first bytes, as quoted text if they are printable ASCII and otherwise in hex. */
    @Override
    public String toString() {
        Bytes shown = slice(0, Math.min(length, MOST_SHOWN));
        boolean text = IntStream.range(0, shown.length).map(shown::u8).allMatch(c -> c >= ' ' && c <= '~');
        return (text ? '"' + shown.toUtf8() + '"' : "0x" + shown.toHex())
                + (length > MOST_SHOWN ? "... (" + length + " bytes)" : "");
    }
}
