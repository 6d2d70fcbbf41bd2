package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.named;
import static io.qpsim.actors.internal.process.Operations.plain;
import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.OobListener;
import io.qpsim.verbs.OobSocket;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The TCP sockets of one program. It carries bytes between each one's real socket and its host's simulated TCP. */
final class Sockets {
    private static final int BUFFER = 1 << 16;
    private static final Ipv4Address ANY = new Ipv4Address(0);

    private final HostActor host;
    private final ProcessTree tree;
    private final Selector selector = Selector.open();
    private final Map<Long, Socket> byId = new LinkedHashMap<>();
    /** While a call was being served. */
    private boolean hasChanged;

    private static final class Socket {
        final Descriptor descriptor;
        final SelectionKey key;
        PortAddress local = new PortAddress(ANY, 0);
        /** A port is held from the bind on. */
        @Nullable
        OobListener port;

        boolean listens;
        boolean isIpv6;
        /** Nothing can reach it, for the hosts have no IPv6 addresses. */
        boolean isIpv6Only;

        final ArrayDeque<OobSocket> unaccepted = new ArrayDeque<>(0);

        @Nullable
        OobSocket stream;

        ByteBuffer outbound = ByteBuffer.allocate(0);
        ByteBuffer inbound = ByteBuffer.allocate(0);
        boolean programHasClosed;
        boolean peerHasClosed;

        Socket(Descriptor descriptor, SelectionKey key) {
            this.descriptor = descriptor;
            this.key = key;
        }

        Reply describeOwnEnd() {
            return Reply.of().and(local).and(isIpv6);
        }

        Reply describePeer() {
            Checks.require(stream != null, Errno.ENOTCONN, "the socket is not connected");
            return Reply.of().and(requireNonNull(stream).peer()).and(isIpv6);
        }

        void attach(OobSocket opened) {
            stream = opened;
            local = opened.local();
            outbound = ByteBuffer.allocate(BUFFER);
            inbound = ByteBuffer.allocate(BUFFER);
        }
    }

    Sockets(HostActor host, ProcessTree tree) throws IOException {
        this.host = host;
        this.tree = tree;
    }

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                plain("socket", (process, request) -> process.family.sockets.open(request.word(), request.flag())),
                plain("ipv6_only", (process, request) -> find(process, request).isIpv6Only = request.flag()),
                plain(
                        "bind",
                        (process, request) -> process.family.sockets.bind(find(process, request), request.address())),
                plain("listen", (process, request) -> process.family.sockets.listen(find(process, request))),
                plain(
                        "is_listening",
                        (process, request) -> Checks.require(
                                find(process, request).listens, Errno.EINVAL, "the socket does not listen")),
                named(
                        "accept",
                        (process, request) -> process.family.sockets.accept(
                                find(process, request), request.word(), request.number())),
                named(
                        "connect",
                        (process, request) ->
                                process.family.sockets.connect(find(process, request), request.address())),
                named(
                        "getsockname",
                        (process, request) -> find(process, request).describeOwnEnd()),
                named(
                        "getpeername",
                        (process, request) -> find(process, request).describePeer()));
    }

    /** Returns whether a socket has changed for the program. What it wrote is looked for only if it has run. */
    boolean carry(boolean hasRun) {
        boolean changed = hasChanged;
        hasChanged = false;
        if (byId.isEmpty()) {
            return changed;
        }
        try {
            if (hasRun) {
                selector.selectNow();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (Iterator<Socket> each = byId.values().iterator(); each.hasNext(); ) {
            Socket socket = each.next();
            try {
                changed |= carry(socket, selector.selectedKeys().remove(socket.key));
            } catch (IOException resetOrClosed) {
                socket.peerHasClosed = true;
                socket.programHasClosed = true;
                socket.outbound.clear();
            }
            if (socket.programHasClosed
                    && socket.outbound.position() == 0
                    && (socket.peerHasClosed || socket.stream == null)) {
                close(socket);
                each.remove();
                changed = true;
            }
        }
        return changed;
    }

    /** Whether all that the program wrote has been taken. */
    boolean areSpent() {
        return byId.values().stream().allMatch(socket -> socket.programHasClosed && socket.outbound.position() == 0);
    }

    void close(boolean letsGo) throws IOException {
        selector.close();
        for (Socket socket : byId.values()) {
            if (letsGo) {
                close(socket);
            } else {
                socket.descriptor.close();
            }
        }
        byId.clear();
    }

    /** One that the program has closed must be gone first, for its port may be wanted. */
    private static Socket find(ProgramProcess process, Request request) {
        Sockets sockets = process.family.sockets;
        sockets.hasChanged = sockets.carry(true);
        Socket socket = sockets.byId.get(request.word());
        if (socket == null) {
            throw new VerbsException(Errno.ENOTCONN, "the socket's connection has ended, or it is no TCP socket");
        }
        return socket;
    }

    private Socket open(long id, boolean isIpv6) {
        Descriptor descriptor = tree.takeDescriptor(id);
        try {
            Socket socket = new Socket(descriptor, descriptor.channel.register(selector, SelectionKey.OP_READ));
            socket.isIpv6 = isIpv6;
            byId.put(id, socket);
            return socket;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void bind(Socket socket, PortAddress wanted) {
        Checks.require(socket.port == null && socket.stream == null, Errno.EINVAL, "the socket is bound");
        Checks.require(isOwn(wanted.address()), Errno.EADDRNOTAVAIL, wanted.address() + " is not this host's address");
        if (socket.isIpv6Only) {
            socket.local = wanted;
            return;
        }
        OobListener port = host.oobListen(wanted.port());
        socket.port = port;
        socket.local = new PortAddress(wanted.address(), port.address().port());
    }

    private void listen(Socket socket) {
        if (socket.port == null) {
            bind(socket, socket.local);
        }
        socket.listens = true;
    }

    private Reply accept(Socket listener, long id, int descriptor) {
        Socket socket = open(id, listener.isIpv6);
        Checks.require(!listener.unaccepted.isEmpty(), Errno.EAGAIN, "another thread has taken the connection");
        OobSocket stream = listener.unaccepted.remove();
        socket.attach(stream);
        Reply reply = socket.describePeer();
        if (listener.unaccepted.isEmpty()) {
            listener.descriptor.makeUnreadable(reply, descriptor);
        }
        return reply;
    }

    private Answer connect(Socket socket, PortAddress peer) {
        Checks.require(socket.stream == null && !socket.listens, Errno.EISCONN, "the socket is connected, or listens");
        OobSocket stream = host.oobConnect(isOwn(peer.address()) ? new PortAddress(host.address(), peer.port()) : peer);
        return () -> stream.opened().result().map(errno -> {
            if (errno == Errno.SUCCESS) {
                socket.attach(stream);
            }
            return Reply.of()
                    .failed(
                            errno,
                            errno + ": "
                                    + (errno == Errno.ECONNREFUSED
                                            ? "nothing listens on TCP "
                                            : "no answer came from TCP ")
                                    + peer);
        });
    }

    private boolean isOwn(Ipv4Address address) {
        return address.equals(ANY) || address.equals(host.address()) || address.bits() >>> 24 == 127;
    }

    private static boolean carry(Socket socket, boolean isReadable) throws IOException {
        OobSocket stream = socket.stream;
        if (stream != null) {
            boolean hasRoom = carryOut(socket, stream, isReadable);
            return carryIn(socket, stream) || hasRoom;
        }
        socket.programHasClosed = isReadable && socket.descriptor.channel.read(ByteBuffer.allocate(1)) < 0;
        OobListener port = socket.port;
        if (port != null && socket.listens) {
            for (Optional<OobSocket> next = port.accept(); next.isPresent(); next = port.accept()) {
                socket.unaccepted.add(next.get());
            }
        }
        return !socket.unaccepted.isEmpty() && socket.descriptor.makeReadable();
    }

    /** Returns whether any was taken, for which the program may have been waiting. */
    private static boolean carryOut(Socket socket, OobSocket stream, boolean isReadable) throws IOException {
        long total = 0;
        for (boolean more = isReadable || socket.outbound.position() > 0; more; ) {
            int taken = socket.programHasClosed ? 0 : socket.descriptor.channel.read(socket.outbound);
            int sent = socket.outbound.flip().hasRemaining() ? stream.write(socket.outbound) : 0;
            socket.outbound.compact();
            if (taken < 0) {
                socket.programHasClosed = true;
                socket.key.interestOps(0);
            }
            if (socket.programHasClosed && socket.outbound.position() == 0) {
                stream.shutdownOutput();
            }
            total += Math.max(0, taken);
            more = taken > 0 || sent > 0;
        }
        return total > 0;
    }

    private static boolean carryIn(Socket socket, OobSocket stream) throws IOException {
        boolean changed = false;
        for (boolean more = !socket.peerHasClosed; more; ) {
            int taken = stream.read(socket.inbound);
            more = socket.inbound.flip().hasRemaining() && socket.descriptor.channel.write(socket.inbound) > 0;
            socket.inbound.compact();
            if (taken < 0 && socket.inbound.position() == 0) {
                socket.peerHasClosed = true;
                socket.descriptor.channel.shutdownOutput();
                return true;
            }
            changed |= more;
        }
        return changed;
    }

    private void close(Socket socket) {
        socket.descriptor.close();
        socket.unaccepted.forEach(OobSocket::close);
        if (socket.port != null) {
            socket.port.close();
        }
        if (socket.stream != null) {
            socket.stream.close();
        }
    }
}
