package io.qpsim.streams.internal.capture;

import io.qpsim.wire.Bytes;

/** What a frame carries, as far as RDMA cares. {@code missing} counts the bytes that the snap length left off. */
public sealed interface Carried {
    /** {@code checksum} is the verdict on the TCP checksum. */
    record Tcp(
            Address source,
            int sourcePort,
            Address destination,
            int destinationPort,
            int seq,
            int ack,
            int flags,
            Checksum checksum,
            Bytes payload,
            int missing)
            implements Carried {
        public boolean has(int flag) {
            return (flags & flag) != 0;
        }
    }

    enum Checksum {
        GOOD,
        BAD,
        /** The segment is not whole, or was recorded before the adapter filled its checksum in. */
        UNKNOWN
    }

    /** {@code bytes} run from the LRH, the GRH or the IP header through the CRCs, and have the BTH at {@code bth}. */
    record Ib(Link link, Address source, Address destination, Bytes bytes, int bth, int missing) implements Carried {}

    enum Link {
        INFINIBAND("InfiniBand"),
        ROCE_V1("RoCE v1"),
        ROCE_V2("RoCEv2");

        private final String name;

        Link(String name) {
            this.name = name;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A frame that cannot be RDMA. */
    record Other() implements Carried {}

    /** A frame that may be RDMA. {@code what} says what such frames are, in the plural. */
    record Unreadable(String what) implements Carried {}
}
