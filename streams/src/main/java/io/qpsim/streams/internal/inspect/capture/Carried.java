package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.streams.internal.codec.net.TcpHeader;
import io.qpsim.wire.Bytes;
import java.util.List;

/** What a frame carries, as far as RDMA cares. {@code missing} counts the bytes that the snap length left off. */
public sealed interface Carried {
    /** What may be RDMA, between the innermost addresses. */
    sealed interface Addressed extends Carried {
        Address source();

        Address destination();

        /** The outermost first. */
        List<Tunnel> tunnels();

        Addressed between(Address source, Address destination);
    }

    /**
     * A segment of TCP.
     *
     * @param offset where in the frame the IP header is
     * @param ipLength that of the IP header, with its options or extensions
     * @param checksum the verdict on the TCP checksum
     * @param ecn the field of the IP header
     */
    record Tcp(
            Address source,
            Address destination,
            List<Tunnel> tunnels,
            int offset,
            int ipLength,
            TcpHeader header,
            Checksum checksum,
            Bytes payload,
            int missing,
            int ecn)
            implements Addressed {
        @Override
        public Tcp between(Address from, Address to) {
            return new Tcp(from, to, tunnels, offset, ipLength, header, checksum, payload, missing, ecn);
        }

        public int sourcePort() {
            return header.sourcePort();
        }

        public int destinationPort() {
            return header.destinationPort();
        }

        public boolean has(int flag) {
            return (header.flags() & flag) != 0;
        }
    }

    enum Checksum {
        GOOD,
        BAD,
        /** The segment is not whole, or was recorded before the adapter filled its checksum in. */
        UNKNOWN
    }

    /**
     * {@code bytes} run from the LRH, the GRH or the IP header through the CRCs, and have the BTH at {@code bth}. They
     * start at {@code offset} in the frame.
     */
    record Ib(
            Link link,
            Address source,
            Address destination,
            List<Tunnel> tunnels,
            int offset,
            Bytes bytes,
            int bth,
            int missing)
            implements Addressed {
        @Override
        public Ib between(Address from, Address to) {
            return new Ib(link, from, to, tunnels, offset, bytes, bth, missing);
        }
    }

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

    /** The bytes from {@code offset} on of the payload of an IP datagram. */
    record Fragment(Datagram datagram, int offset, boolean last, Bytes bytes) implements Carried {
        /** What the fragments of one datagram have in common (RFC 791 3.2). */
        record Datagram(Address source, Address destination, List<Tunnel> tunnels, int protocol, int identification) {}
    }

    /** A pause frame. {@code sender} is a MAC address, or says that the capture has none. */
    record Pause(String sender, int quanta) implements Carried {}

    /** A frame of a protocol that does not carry RDMA, such as {@code ARP}. */
    record Other(String what) implements Carried {}

    /** A frame that may be RDMA. {@code what} says what such frames are, in the plural. */
    record Unreadable(String what) implements Carried {}
}
