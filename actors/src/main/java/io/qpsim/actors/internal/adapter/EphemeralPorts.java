package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import java.util.BitSet;

/** The local ports of active opens: Linux's range, in turn. */
public final class EphemeralPorts {
    private static final int FIRST = 32768;
    private static final int COUNT = 61000 - FIRST;

    private final BitSet used = new BitSet();
    private int next;

    public int take() {
        int free = used.nextClearBit(next) < COUNT ? used.nextClearBit(next) : used.nextClearBit(0);
        Checks.require(free < COUNT, Errno.EADDRNOTAVAIL, "every local port is in use");
        used.set(free);
        next = free + 1;
        return FIRST + free;
    }

    /** Keeps a port that has been chosen by number from being given out. */
    public void reserve(int port) {
        set(port, true);
    }

    public void free(int port) {
        set(port, false);
    }

    private void set(int port, boolean taken) {
        if (port >= FIRST && port < FIRST + COUNT) {
            used.set(port - FIRST, taken);
        }
    }
}
