package io.qpsim.streams.internal.tcp;

import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.Label;
import io.qpsim.streams.internal.model.Turn;
import io.qpsim.streams.internal.network.Frame;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.trace.Origin;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import io.qpsim.wire.WireEvent;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The connections of one port: joins them to the link and to their owner's timers. One actor owns it. */
public final class TcpStack {
    private static final long TIME_WAIT_NANOS = 60_000_000_000L;
    private static final long MOST_EARLY_NANOS = 1_000_000;
    /** Bounds memory, as tcp_max_tw_buckets does in Linux. */
    private static final int MOST_IN_TIME_WAIT = 4096;

    /** Decides about each SYN, now or in a later turn. */
    public interface Acceptor {
        void onSyn(Syn syn);
    }

    private record Key(int localPort, PortAddress remote) {}

    private record Closed(Socket socket, long until) {}

    private final Network.Port port;
    private final Turn turn;
    private final Dice isns;
    private final Acceptor acceptor;
    private final boolean isOutOfBand;
    private final Map<Key, Socket> sockets = new HashMap<>();
    private final Set<Key> undecided = new HashSet<>();
    /** TIME-WAIT has no timer, which would only keep the run from being idle; old entries go as new ones come. */
    private final ArrayDeque<Closed> timeWait = new ArrayDeque<>();

    public TcpStack(Network.Port port, Turn turn, Dice isns, Acceptor acceptor) {
        this(port, turn, isns, acceptor, false);
    }

    /** One that is out of band is the kernel's, and talks only to its like. */
    public TcpStack(Network.Port port, Turn turn, Dice isns, Acceptor acceptor, boolean isOutOfBand) {
        this.isOutOfBand = isOutOfBand;
        this.port = port;
        this.turn = turn;
        this.isns = isns;
        this.acceptor = acceptor;
    }

    /** A connection request that awaits its one answer. */
    public final class Syn {
        private final TcpSegment segment;

        private Syn(TcpSegment segment) {
            this.segment = segment;
        }

        public TcpSegment segment() {
            return segment;
        }

        public ByteStream accept(TcpSettings settings, ByteStream.Handler handler) {
            undecided.remove(keyOf(segment));
            Socket socket = new Socket(keyOf(segment), settings, handler);
            socket.connection.accept(segment, turn.now());
            socket.settle();
            return socket;
        }

        public void refuse() {
            undecided.remove(keyOf(segment));
            reset(segment);
        }
    }

    public boolean isInUse(int localPort, PortAddress remote) {
        Socket socket = sockets.get(new Key(localPort, remote));
        return socket != null && socket.connection.phase() != TcpConnection.Phase.TIME_WAIT;
    }

    /** The remote address must be a neighbour's, and the two ports not {@link #isInUse in use}. */
    public ByteStream connect(int localPort, PortAddress remote, TcpSettings settings, ByteStream.Handler handler) {
        Socket socket = new Socket(new Key(localPort, remote), settings, handler);
        socket.connection.connect(turn.now());
        socket.settle();
        return socket;
    }

    public void receive(Bytes frame) {
        receive(List.of(new Frame(frame, turn.cause())));
    }

    /** As with receive offload, segments of one connection that come together get one acknowledgement. */
    public void receive(List<Frame> train) {
        TcpSegment next = TcpSegment.decode(train.get(0).bytes(), true).orElse(null);
        for (int i = 0; i < train.size(); i++) {
            TcpSegment segment = next;
            next = i + 1 == train.size()
                    ? null
                    : TcpSegment.decode(train.get(i + 1).bytes(), true).orElse(null);
            turn.causedBy(train.get(i).cause());
            if (segment == null) {
                turn.note(port.origin(), new WireEvent.Dropped(WireEvent.DropReason.BAD_FRAME));
            } else {
                receive(
                        segment,
                        next != null
                                && next.source().equals(segment.source())
                                && next.destination().equals(segment.destination()));
            }
        }
    }

    private void receive(TcpSegment segment, boolean moreFollow) {
        Key key = keyOf(segment);
        Socket socket = sockets.get(key);
        boolean syn = (segment.flags() & (TcpSegment.SYN | TcpSegment.ACK | TcpSegment.RST)) == TcpSegment.SYN;
        if (syn && !isInUse(key.localPort, key.remote) && (socket == null || socket.receiveIsn() != segment.seq())) {
            if (undecided.add(key)) {
                acceptor.onSyn(new Syn(segment));
            }
        } else if (socket != null) {
            socket.connection.onSegment(segment, moreFollow, turn.cause(), turn.now());
            socket.settle();
        } else {
            turn.note(originOf(segment), new WireEvent.Dropped(WireEvent.DropReason.NO_CONNECTION));
            reset(segment);
        }
    }

    /** The answer to a segment that belongs to no connection (RFC 9293 3.10.7.1). */
    static Optional<TcpSegment> resetFor(TcpSegment stray) {
        if (stray.has(TcpSegment.RST)) {
            return Optional.empty();
        }
        boolean acks = stray.has(TcpSegment.ACK);
        return Optional.of(new TcpSegment(
                /* source= */ stray.destination(),
                /* destination= */ stray.source(),
                acks ? stray.ack() : 0,
                acks ? 0 : stray.seq() + stray.length(),
                TcpSegment.RST | (acks ? 0 : TcpSegment.ACK),
                0,
                null,
                Bytes.EMPTY));
    }

    private void reset(TcpSegment stray) {
        resetFor(stray)
                .ifPresent(reset -> port.send(
                        TcpPacket.of(port.origin().host(), nameOf(stray.source()), reset, null, isOutOfBand),
                        false,
                        originOf(stray),
                        turn.cause()));
    }

    private Origin originOf(TcpSegment segment) {
        return port.origin().withConnection(new ConnectionId(segment.source(), segment.destination()));
    }

    private String nameOf(PortAddress remote) {
        return port.neighbour(remote.address()).orElseThrow();
    }

    private static Key keyOf(TcpSegment inbound) {
        return new Key(inbound.destination().port(), inbound.source());
    }

    private final class Socket implements ByteStream, TcpConnection.Wire {
        private final Key key;
        private final String peer;
        private final Handler handler;
        private final TcpConnection connection;
        private final Clock.Timer timer = turn.timer(this::expired);
        private long timerDeadline = TcpSender.NEVER;
        private boolean waiting;

        Socket(Key key, TcpSettings settings, Handler handler) {
            this.key = key;
            this.handler = handler;
            peer = nameOf(key.remote);
            connection = new TcpConnection(
                    new PortAddress(port.address(), key.localPort),
                    key.remote,
                    (int) isns.next(),
                    settings,
                    new TcpEcn(port.hasEcn() && !isOutOfBand),
                    handler,
                    this);
            sockets.put(key, this);
        }

        @Override
        public void write(Bytes bytes, Label label) {
            connection.write(bytes, label, turn.now());
            settle();
        }

        @Override
        public void close() {
            connection.close(turn.cause(), turn.now());
            settle();
        }

        @Override
        public void abort(boolean reset) {
            connection.abort(reset);
            settle();
        }

        @Override
        public void consumed(int bytes) {
            connection.consumed(bytes);
        }

        @Override
        public int mss() {
            return connection.mss();
        }

        @Override
        public int sendIsn() {
            return connection.sendIsn();
        }

        @Override
        public int receiveIsn() {
            return connection.receiveIsn();
        }

        @Override
        public void transmit(TcpSegment segment, @Nullable Label label, boolean again) {
            port.send(
                    TcpPacket.of(
                            port.origin().host(), peer, segment, label == null ? null : label.content(), isOutOfBand),
                    again,
                    handler.origin(),
                    label == null ? turn.cause() : label.cause());
        }

        @Override
        public void dropped(WireEvent.DropReason reason) {
            turn.note(handler.origin(), new WireEvent.Dropped(reason));
        }

        private void expired() {
            timerDeadline = TcpSender.NEVER;
            connection.onTimeout(turn.now());
            settle();
        }

        /** Deadlines mostly move a little later, so then the timer is left to fire early and be set again. */
        private void settle() {
            long deadline = connection.deadline();
            if (deadline == TcpSender.NEVER && timerDeadline != deadline) {
                timer.stop();
                timerDeadline = deadline;
            } else if (deadline < timerDeadline || deadline - timerDeadline > MOST_EARLY_NANOS) {
                timer.startAt(deadline);
                timerDeadline = deadline;
            }
            if (connection.phase() == TcpConnection.Phase.CLOSED) {
                sockets.remove(key, this);
            } else if (connection.phase() == TcpConnection.Phase.TIME_WAIT && !waiting) {
                waiting = true;
                timeWait.add(new Closed(this, turn.now() + TIME_WAIT_NANOS));
                while (timeWait.size() > MOST_IN_TIME_WAIT || timeWait.element().until < turn.now()) {
                    Socket old = timeWait.remove().socket;
                    sockets.remove(old.key, old);
                }
            }
        }
    }
}
