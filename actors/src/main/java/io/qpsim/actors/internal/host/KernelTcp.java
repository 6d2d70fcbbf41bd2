package io.qpsim.actors.internal.host;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.Label;
import io.qpsim.streams.internal.network.Frame;
import io.qpsim.streams.internal.tcp.ByteStream;
import io.qpsim.streams.internal.tcp.TcpSettings;
import io.qpsim.streams.internal.tcp.TcpStack;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.OobListener;
import io.qpsim.verbs.OobSocket;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Op;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The plain TCP of one node. It shares the link with the adapter, and nothing else. */
final class KernelTcp {
    /** Above the adapter's, so that no connection has the name of one of its. */
    private static final int FIRST_FREE_PORT = 61000;

    private static final int WINDOW = 1 << 20;
    private static final long LEAST_RTO_NANOS = 200_000_000;
    private static final int RETRIES = 15;
    private static final int SYN_RETRIES = 6;

    private final NodeActor<?> node;
    private final TcpStack stack;
    private final TcpSettings settings;
    private final Map<Integer, Port> listening = new HashMap<>();
    private final Set<Socket> sockets = new LinkedHashSet<>();
    private int lastPort = FIRST_FREE_PORT;

    KernelTcp(NodeActor<?> node) {
        this.node = node;
        Site site = node.site();
        Checks.require(!site.run().isLive(), Errno.EOPNOTSUPP, "a live host has the machine's own TCP");
        stack = new TcpStack(site.port(), node, site.dice("the kernel's ISNs"), this::onSyn, true);
        settings = new TcpSettings(
                site.port().mtu() - TcpSettings.IP_AND_TCP_HEADERS, WINDOW, LEAST_RTO_NANOS, RETRIES, SYN_RETRIES);
    }

    void receive(List<Frame> train) {
        stack.receive(train);
    }

    OobListener listen(int wanted) {
        Checks.requireWithin(wanted, 0, 0xFFFF, "a port");
        Checks.require(!listening.containsKey(wanted), Errno.EADDRINUSE, "TCP port " + wanted + " is in use");
        Port port = new Port(wanted == 0 ? freePort(free -> true) : wanted);
        listening.put(port.number, port);
        return port;
    }

    OobSocket connect(PortAddress peer) {
        Checks.require(
                node.site().port().hasNeighbour(peer.address()),
                Errno.EHOSTUNREACH,
                "no host has the address " + peer.address());
        Socket socket = new Socket(new PortAddress(node.address(), freePort(free -> !stack.isInUse(free, peer))), peer);
        node.emit(socket.origin(), new HostEvent.Called("TCP connect to " + peer));
        socket.stream = stack.connect(socket.local.port(), peer, settings, socket);
        return socket;
    }

    void closeAll() {
        List.copyOf(listening.values()).forEach(Port::close);
        List.copyOf(sockets).forEach(socket -> socket.abort(false));
    }

    private int freePort(IntPredicate suits) {
        for (int tries = FIRST_FREE_PORT; tries <= 0xFFFF; tries++) {
            lastPort = lastPort == 0xFFFF ? FIRST_FREE_PORT : lastPort + 1;
            if (!listening.containsKey(lastPort) && suits.test(lastPort)) {
                return lastPort;
            }
        }
        throw new VerbsException(Errno.EADDRNOTAVAIL, "every local TCP port is in use");
    }

    private void onSyn(TcpStack.Syn syn) {
        Port port = listening.get(syn.segment().destination().port());
        if (port == null) {
            syn.refuse();
            return;
        }
        Socket socket = new Socket(syn.segment().destination(), syn.segment().source());
        socket.opened.then(errno -> {
            if (errno == Errno.SUCCESS) {
                port.onOpened(socket);
            }
        });
        socket.stream = syn.accept(settings, socket);
    }

    private final class Port implements OobListener {
        final int number;
        private final ArrayDeque<Socket> waiting = new ArrayDeque<>();

        Port(int number) {
            this.number = number;
        }

        @Override
        public PortAddress address() {
            return new PortAddress(node.address(), number);
        }

        @Override
        public Optional<OobSocket> accept() {
            node.checkCaller();
            return node.polled(Optional.ofNullable(waiting.poll()));
        }

        @Override
        public void close() {
            node.checkCaller();
            listening.remove(number, this);
            waiting.forEach(socket -> socket.abort(true));
            waiting.clear();
        }

        void onOpened(Socket socket) {
            if (equals(listening.get(number))) {
                waiting.add(socket);
            } else {
                node.execute(() -> socket.abort(true));
            }
        }
    }

    private final class Socket implements OobSocket, ByteStream.Handler {
        final PendingCall opened = new PendingCall(node);
        final PortAddress local;
        private final PortAddress peer;
        private final ArrayDeque<Bytes> received = new ArrayDeque<>();

        @Nullable
        ByteStream stream;

        private long written;
        private long acknowledged;
        private boolean isEstablished;
        private boolean peerHasClosed;
        private boolean isShut;
        private boolean isClosed;
        private Optional<String> failure = Optional.empty();
        private Optional<Errno> error = Optional.empty();

        Socket(PortAddress local, PortAddress peer) {
            this.local = local;
            this.peer = peer;
            sockets.add(this);
        }

        @Override
        public Call opened() {
            return opened;
        }

        @Override
        public PortAddress local() {
            return local;
        }

        @Override
        public PortAddress peer() {
            return peer;
        }

        @Override
        public int read(ByteBuffer target) throws IOException {
            node.checkCaller();
            int count = 0;
            while (target.hasRemaining() && !received.isEmpty()) {
                Bytes oldest = received.remove();
                int taken = Math.min(oldest.length(), target.remaining());
                target.put(oldest.slice(0, taken).toArray());
                if (taken < oldest.length()) {
                    received.addFirst(oldest.from(taken));
                }
                count += taken;
            }
            if (count > 0) {
                stream().consumed(count);
                return count;
            }
            if (received.isEmpty() && !peerHasClosed) {
                requireSound();
            }
            return received.isEmpty() && peerHasClosed ? -1 : 0;
        }

        @Override
        public int write(ByteBuffer source) throws IOException {
            node.checkCaller();
            requireSound();
            if (isShut) {
                throw new ClosedChannelException();
            }
            byte[] bytes =
                    new byte[isEstablished ? (int) Math.min(source.remaining(), WINDOW - (written - acknowledged)) : 0];
            source.get(bytes);
            written += bytes.length;
            stream().write(Bytes.wrap(bytes), new Label(node.cause(), new Content.Bare(Op.TCP_DATA), written));
            return bytes.length;
        }

        @Override
        public void shutdownOutput() {
            node.checkCaller();
            isShut = true;
            stream().close();
        }

        @Override
        public void reset() {
            node.checkCaller();
            isClosed = true;
            isShut = true;
            received.clear();
            abort(true);
        }

        @Override
        public Optional<Errno> error() {
            return error;
        }

        @Override
        public boolean isOpen() {
            return !isClosed;
        }

        @Override
        public void close() {
            isClosed = true;
            if (isEstablished) {
                shutdownOutput();
            } else {
                abort(false);
            }
        }

        @Override
        public Origin origin() {
            return node.site().origin().withConnection(new ConnectionId(local, peer));
        }

        @Override
        public void established() {
            isEstablished = true;
            opened.complete(Errno.SUCCESS);
        }

        @Override
        public void received(Bytes bytes, EventId cause) {
            if (isClosed) {
                node.execute(() -> abort(true));
            } else {
                received.add(bytes);
            }
        }

        @Override
        public void peerClosed() {
            peerHasClosed = true;
        }

        @Override
        public void acknowledged(long receipt) {
            acknowledged = receipt;
        }

        @Override
        public void closeAcknowledged() {
            if (peerHasClosed) {
                sockets.remove(this);
            }
        }

        @Override
        public void failed(ByteStream.Failure why) {
            failure = Optional.of(why.meaning());
            sockets.remove(this);
            Errno ofReset = isEstablished ? Errno.ECONNRESET : Errno.ECONNREFUSED;
            Errno errno = why == ByteStream.Failure.RESET ? ofReset : Errno.ETIMEDOUT;
            error = Optional.of(errno);
            if (!isEstablished) {
                opened.complete(errno);
            }
            node.execute(node::ready);
        }

        void abort(boolean reset) {
            stream().abort(reset);
            sockets.remove(this);
        }

        private ByteStream stream() {
            return requireNonNull(stream);
        }

        private void requireSound() throws IOException {
            if (failure.isPresent()) {
                throw new IOException(failure.get());
            }
        }
    }
}
