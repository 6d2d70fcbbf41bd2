package io.qpsim.scenarios.internal.run;

import io.qpsim.verbs.MemoryRegion;
import io.qpsim.wire.Bytes;
import java.util.Arrays;
import java.util.Optional;

/** Some bytes: a unit, over and over, up to a length. So a pattern of gigabytes costs nothing. */
public record Contents(Bytes unit, long length, boolean isPattern, String text) {
    private static final int PERIOD = 251;
    private static final int CHUNK = PERIOD * 64;
    private static final Bytes PATTERN = patternUnit();
    private static final Bytes ZEROS = Bytes.wrap(new byte[CHUNK]);

    public static Contents of(Bytes bytes) {
        return new Contents(bytes, bytes.length(), false, bytes.toString());
    }

    /** Byte i is i mod 251. */
    public static Contents pattern(long length) {
        return new Contents(PATTERN, length, true, length + " bytes of the pattern");
    }

    public static Contents zeros(long length) {
        return new Contents(ZEROS, length, false, length + " zeros");
    }

    /** Of contents that are one unit. The new unit is long enough to be compared quickly. */
    public Contents times(long count) {
        Bytes longer = unit;
        while (longer.length() < Math.min(CHUNK, length * count)) {
            longer = longer.concat(longer);
        }
        return new Contents(longer, length * count, false, text + " " + count + " times");
    }

    /** Of short contents. */
    public Bytes bytes() {
        return slice(0, Math.toIntExact(length));
    }

    /** Reads what a buffer holds. */
    public interface Source {
        Bytes read(long offset, int length);
    }

    /** Where a buffer of at least this length first differs. */
    public Optional<String> differenceFrom(Source actual) {
        for (long at = 0; at < length; at += CHUNK) {
            int size = (int) Math.min(CHUNK, length - at);
            Bytes wanted = slice(at, size);
            Bytes found = actual.read(at, size);
            if (!wanted.equals(found)) {
                return Optional.of(describe(actual, at + Arrays.mismatch(wanted.toArray(), found.toArray())));
            }
        }
        return Optional.empty();
    }

    /** The same for a part of a region, however large. */
    public Optional<String> differenceFrom(MemoryRegion region, long start) {
        long first = region.mismatch(start, unit, length);
        return first < 0
                ? Optional.empty()
                : Optional.of(describe((offset, size) -> region.read(start + offset, size), first));
    }

    private String describe(Source actual, long first) {
        return String.format(
                "%s, of which byte %d is 0x%02x and not 0x%02x",
                actual.read(0, (int) Math.min(length, 32)),
                first,
                actual.read(first, 1).u8(0),
                slice(first, 1).u8(0));
    }

    private Bytes slice(long from, int size) {
        if (size == 0) {
            return Bytes.EMPTY;
        }
        int phase = (int) (from % unit.length());
        Bytes enough = unit;
        while (enough.length() < phase + size) {
            enough = enough.concat(enough);
        }
        return enough.slice(phase, size);
    }

    private static Bytes patternUnit() {
        byte[] unit = new byte[CHUNK];
        for (int i = 0; i < CHUNK; i++) {
            unit[i] = (byte) (i % PERIOD);
        }
        return Bytes.wrap(unit);
    }

    @Override
    public String toString() {
        return text;
    }
}
