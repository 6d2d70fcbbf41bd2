package io.qpsim.codes;

import java.util.Locale;

/** The protocol that carries RDMA between hosts. */
public enum Transport {
    /** RDMAP, DDP and MPA over TCP. */
    IWARP,
    /** RoCEv2: InfiniBand's transport over UDP. */
    ROCE,
    /** Native InfiniBand. */
    IB;

    /** The name in scenario files and on the command line. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
