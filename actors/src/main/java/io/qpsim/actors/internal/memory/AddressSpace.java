package io.qpsim.actors.internal.memory;

import io.qpsim.wire.Bytes;
import java.util.Arrays;

/** Bytes at addresses: pages of our own, or memory that someone else owns. Regions are views of it, and may overlap. */
interface AddressSpace {
    int CHUNK = 1 << 14;

    /** The target holds zeros. */
    void read(long address, int length, byte[] target, int at);

    void write(long address, Bytes bytes);

    /** Sets the first {@code filled} bytes of a range to {@code unit} over and over, and the rest to zero. */
    default void fill(long address, long length, Bytes unit, long filled) {
        for (long done = 0; done < length; done += CHUNK) {
            byte[] chunk = new byte[(int) Math.min(CHUNK, length - done)];
            repeat(unit, done, unit.isEmpty() ? 0 : (int) Math.max(0, Math.min(chunk.length, filled - done)), chunk, 0);
            write(address + done, Bytes.wrap(chunk));
        }
    }

    /** How far from the address the bytes first differ from {@code unit} over and over; or -1. */
    default long mismatch(long address, Bytes unit, long length) {
        for (long done = 0; done < length; done += CHUNK) {
            int first = mismatch(address + done, (int) Math.min(CHUNK, length - done), unit, done);
            if (first >= 0) {
                return done + first;
            }
        }
        return -1;
    }

    /** The same for a short range that starts this far into the repeats. */
    default int mismatch(long address, int length, Bytes unit, long phase) {
        byte[] found = new byte[length];
        byte[] wanted = new byte[length];
        read(address, length, found, 0);
        repeat(unit, phase, length, wanted, 0);
        return Arrays.mismatch(found, wanted);
    }

    /** Copies a part of {@code unit} over and over. */
    static void repeat(Bytes unit, long offset, int length, byte[] target, int at) {
        for (int done = 0; done < length; ) {
            int phase = (int) ((offset + done) % unit.length());
            int run = Math.min(length - done, unit.length() - phase);
            unit.slice(phase, run).copyTo(target, at + done);
            done += run;
        }
    }
}
