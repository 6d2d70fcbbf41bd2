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
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The TCP sockets of one program. It carries bytes between each one's real socket and its host's simulated TCP. */
final class Sockets {
    private static final int BUFFER = 1 << 16;
    /** What Linux makes of a reset that follows the peer's FIN. */
    private static final int EPIPE = 32;

    private static final Ipv4Address ANY = new Ipv4Address(0);

    /** On a channel that is connected, this is ready only once the other end has closed, whatever is left to read. */
    private static final int HANG_UP = SelectionKey.OP_CONNECT;

    private final HostActor host;
    private final ProcessTree tree;
    private final Selector selector = Selector.open();
    private final Map<Long, Socket> byId = new LinkedHashMap<>();
    /** Of connections that have failed, until the program has been told. */
    private final Map<Long, Integer> errors = new HashMap<>();
    /** Those whose handshake failed in the background. */
    private final Set<Long> neverOpened = new HashSet<>();
    /** While a call was being served. */
    private boolean hasChanged;

    /** In the order of {@code enum handshake}. */
    private enum Handshake {
        OVER,
        BEGUN,
        UNDER_WAY,
        FAILED_EARLIER;

        Reply reply() {
            return Reply.of(Abi.numberOf(this));
        }
    }

    /** In the order of {@code enum error_use}. */
    private enum ErrorUse {
        PEEK,
        TAKE,
        FOR_READ
    }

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

        /** Until the end of its handshake has been dealt with. */
        @Nullable
        OobSocket opening;
        /** How much the program has written to make it unwritable. 0 while a call of connect waits for the handshake. */
        long filler;

        boolean hasWokenItsCaller;
        /** As on Linux, the first connect after a handshake in the background succeeds. */
        boolean hasOpenedUntold;

        boolean resetsOnClose;
        boolean isShutForReading;
        boolean isShutForWriting;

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

        boolean endsWithReset() {
            return programHasClosed && resetsOnClose && !isShutForWriting;
        }

        void endHandshake() {
            opening = null;
            hasWokenItsCaller = false;
            key.interestOps(SelectionKey.OP_READ);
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
                named("connect", Sockets::connect),
                named("handshake", Sockets::handshake),
                plain(
                        "connect_later",
                        (process, request) -> ifOpen(process, request, socket -> socket.filler = request.word())),
                plain(
                        "resets_on_close",
                        (process, request) ->
                                ifOpen(process, request, socket -> socket.resetsOnClose = request.flag())),
                plain(
                        "shutdown",
                        (process, request) -> ifOpen(process, request, socket -> {
                            socket.isShutForReading |= request.flag();
                            socket.isShutForWriting |= request.flag();
                        })),
                named(
                        "socket_error",
                        (process, request) -> process.family.sockets.error(
                                request.word(), Abi.constantOf(ErrorUse.values(), request.number()))),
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
        if (hasRun) {
            select();
        }
        boolean hasClosedAny = false;
        for (Iterator<Map.Entry<Long, Socket>> each = byId.entrySet().iterator(); each.hasNext(); ) {
            Map.Entry<Long, Socket> entry = each.next();
            Socket socket = entry.getValue();
            boolean isBroken = false;
            try {
                changed |= carry(socket, selector.selectedKeys().remove(socket.key));
            } catch (IOException failedOrClosedWithBytesUnread) {
                isBroken = true;
            }
            // A call of connect that waits is told by its reply.
            OobSocket stream = socket.filler > 0 && socket.stream == null ? socket.opening : socket.stream;
            Errno error = stream == null ? null : stream.error().orElse(null);
            if (error != null) {
                errors.put(entry.getKey(), error == Errno.ECONNRESET && socket.peerHasClosed ? EPIPE : error.number());
                if (socket.stream == null) {
                    neverOpened.add(entry.getKey());
                }
            } else if (stream != null && (isBroken || socket.endsWithReset())) {
                stream.reset();
                isBroken = true;
            }
            if (error != null
                    || isBroken
                    || (socket.programHasClosed
                            && socket.outbound.position() == 0
                            && (socket.peerHasClosed || socket.stream == null))) {
                close(socket);
                each.remove();
                hasClosedAny = true;
            }
        }
        if (hasClosedAny) {
            // A channel's socket is closed only when its selector next looks.
            select();
        }
        return changed || hasClosedAny;
    }

    private void select() {
        try {
            selector.selectNow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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

    /** One that the program has closed must be gone before a call is served, for its port may be wanted. */
    private Sockets upToDate() {
        hasChanged = carry(true);
        return this;
    }

    private static Socket find(ProgramProcess process, Request request) {
        return process.family.sockets.upToDate().get(request.word());
    }

    private Socket get(long id) {
        Socket socket = byId.get(id);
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
        socket.resetsOnClose = listener.resetsOnClose;
        Reply reply = socket.describePeer();
        if (listener.unaccepted.isEmpty()) {
            listener.descriptor.makeUnreadable(reply, descriptor);
        }
        return reply;
    }

    private static Reply connect(ProgramProcess process, Request request) {
        Sockets sockets = process.family.sockets.upToDate();
        long id = request.word();
        return sockets.neverOpened.remove(id)
                ? Handshake.FAILED_EARLIER.reply()
                : sockets.connect(sockets.get(id), request.address());
    }

    private Reply connect(Socket socket, PortAddress peer) {
        if (socket.opening != null || socket.hasOpenedUntold) {
            return handshake(socket);
        }
        Checks.require(socket.stream == null && !socket.listens, Errno.EISCONN, "the socket is connected, or listens");
        socket.opening = host.oobConnect(isOwn(peer.address()) ? new PortAddress(host.address(), peer.port()) : peer);
        socket.local = socket.opening.local();
        socket.key.interestOps(HANG_UP);
        return Handshake.BEGUN.reply();
    }

    /** It may have opened and been reset already; then the next read or write says so. */
    private static Reply handshake(ProgramProcess process, Request request) {
        Sockets sockets = process.family.sockets.upToDate();
        long id = request.word();
        Socket socket = sockets.byId.get(id);
        if (socket != null) {
            return handshake(socket);
        }
        return (sockets.neverOpened.contains(id) ? Handshake.FAILED_EARLIER : Handshake.OVER).reply();
    }

    private static Reply handshake(Socket socket) {
        OobSocket opening = socket.opening;
        socket.hasOpenedUntold = false;
        if (opening == null) {
            return Handshake.OVER.reply();
        }
        Errno errno = opening.opened().result().orElse(null);
        if (errno == null) {
            return Handshake.UNDER_WAY.reply();
        }
        socket.endHandshake();
        if (errno != Errno.SUCCESS) {
            throw new VerbsException(
                    errno,
                    (errno == Errno.ECONNREFUSED ? "nothing listens on TCP " : "no answer came from TCP ")
                            + opening.peer());
        }
        socket.attach(opening);
        return Handshake.OVER.reply();
    }

    /** After the peer's FIN, a read gives the end of the file, and leaves the error to a write. */
    private Reply error(long id, ErrorUse use) {
        int error = errors.getOrDefault(id, 0);
        if (use == ErrorUse.FOR_READ && error == EPIPE) {
            return Reply.of(0);
        }
        if (use != ErrorUse.PEEK) {
            errors.remove(id);
        }
        return Reply.of(error);
    }

    /** For calls that do not fail on a connection that has ended. */
    private static void ifOpen(ProgramProcess process, Request request, Consumer<Socket> action) {
        Sockets sockets = process.family.sockets.upToDate();
        Optional.ofNullable(sockets.byId.get(request.word())).ifPresent(action);
        sockets.hasChanged = true;
    }

    private boolean isOwn(Ipv4Address address) {
        return address.equals(ANY) || address.equals(host.address()) || address.bits() >>> 24 == 127;
    }

    private static boolean carry(Socket socket, boolean isReadable) throws IOException {
        if (socket.opening != null) {
            socket.programHasClosed = isReadable;
            return !isReadable && followHandshake(socket, socket.opening);
        }
        OobSocket stream = socket.stream;
        if (stream != null) {
            boolean hasRoom = stream.error().isEmpty() && carryOut(socket, stream, isReadable);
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

    /** Returns whether the program has something new to see. */
    private static boolean followHandshake(Socket socket, OobSocket opening) throws IOException {
        Errno result = opening.opened().result().orElse(null);
        if (result == Errno.SUCCESS && socket.filler > 0) {
            socket.endHandshake();
            socket.attach(opening);
            socket.hasOpenedUntold = true;
            for (int taken = 1; socket.filler > 0 && taken > 0; socket.filler -= taken) {
                taken = socket.descriptor.channel.read(socket.outbound.limit((int) Math.min(BUFFER, socket.filler)));
                socket.outbound.clear();
            }
            carryIn(socket, opening);
            return true;
        }
        boolean isNews = result != null && !socket.hasWokenItsCaller;
        socket.hasWokenItsCaller |= isNews;
        return isNews;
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
            if (socket.programHasClosed && socket.outbound.position() == 0 && !socket.endsWithReset()) {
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
            if (taken > 0 && socket.isShutForReading && !socket.programHasClosed) {
                // The real socket would refuse them, but TCP does not reset for this.
                socket.inbound.clear();
                continue;
            }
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
        socket.unaccepted.forEach(OobSocket::reset);
        if (socket.opening != null) {
            socket.opening.close();
        }
        if (socket.port != null) {
            socket.port.close();
        }
        if (socket.stream != null) {
            socket.stream.close();
        }
    }
}
