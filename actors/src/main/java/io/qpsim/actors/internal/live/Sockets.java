package io.qpsim.actors.internal.live;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SocketChannel;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Our addresses as Java's, and back. */
final class Sockets {
    static final Logger LOG = LoggerFactory.getLogger("io.qpsim.live");

    private Sockets() {}

    static InetSocketAddress toJava(Ipv4Address address, int port) {
        return new InetSocketAddress(address.toString(), port);
    }

    static PortAddress fromJava(SocketAddress address) {
        InetSocketAddress inet = (InetSocketAddress) address;
        return new PortAddress(
                new Ipv4Address(Bytes.wrap(inet.getAddress().getAddress()).i32(0)), inet.getPort());
    }

    static boolean isLoopback(Ipv4Address address) {
        return address.bits() >>> 24 == 127;
    }

    /** Binds the channel, or closes it. */
    static <C extends NetworkChannel> C bound(C channel, Ipv4Address address, int port) throws IOException {
        try {
            channel.bind(toJava(address, port));
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Refuses any address but a single one of this machine. */
    static void requireOwn(Ipv4Address address) {
        try {
            if (address.bits() == 0 || address.bits() >>> 29 == 7) {
                throw new IOException("it is not a single address");
            }
            bound(SocketChannel.open(StandardProtocolFamily.INET), address, 0).close();
        } catch (IOException e) {
            throw new VerbsException(
                    Errno.EADDRNOTAVAIL,
                    "cannot bind to " + address + ": " + e.getMessage() + "; give the host an address of this machine");
        }
    }

    /** The kernel's reason why a peer cannot be reached, and ours if we know a better one. */
    static String whyUnreachable(Ipv4Address own, Ipv4Address peer, IOException failure) {
        return failure.getMessage()
                + (isLoopback(own) && !isLoopback(peer) ? "; the host is on loopback, so give it another address" : "");
    }
}
