package io.qpsim.codes;

import java.util.Locale;

/** The protocol that carries RDMA between hosts. */
public enum Transport {
    IWARP,
    ROCE,
    IB;

    /** The name in scenario files and on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
