package io.qpsim.scenarios.internal.cli;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;

/** Shows how much of a large file has been read. It goes by bytes alone, and so needs no clock. */
final class ProgressBar extends FilterInputStream {
    private static final long SMALLEST_FILE = 16 << 20;
    private static final int WIDTH = 50;

    private final long size;
    private final PrintWriter err;
    private long done;
    private long filled = -1;
    private int drawn;

    ProgressBar(InputStream in, long size, PrintWriter err) {
        super(in);
        this.size = size;
        this.err = err;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = super.read(bytes, offset, length);
        done = Math.min(size, done + Math.max(0, read));
        if (size >= SMALLEST_FILE && WIDTH * done / size > filled) {
            filled = WIDTH * done / size;
            String bar = "[" + "#".repeat((int) filled) + ".".repeat(WIDTH - (int) filled) + "] " + 100 * done / size
                    + "% of " + (size >> 20) + " MiB";
            drawn = bar.length();
            err.print("\r" + bar);
            err.flush();
        }
        return read;
    }

    /** Makes way for other output. The bar comes back with its next step. */
    void erase() {
        if (drawn > 0) {
            err.print("\r" + " ".repeat(drawn) + "\r");
            err.flush();
            drawn = 0;
        }
    }
}
