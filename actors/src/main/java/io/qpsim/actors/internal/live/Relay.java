package io.qpsim.actors.internal.live;

import static java.util.Objects.requireNonNull;

import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.Label;
import io.qpsim.streams.internal.tcp.ByteStream;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Copies between one socket and the simulated connection that stands for it. Each side's window holds back the other,
 * and a FIN or a reset keeps its place behind the bytes before it.
 */
final class Relay implements ByteStream.Handler {
    /** What may be on its way to the host before the socket is left unread. */
    private static final int MOST_IN_FLIGHT = 128 * 1024;

    private static final int READ_SIZE = 16 * 1024;

    private final TcpGateway gateway;
    private final SocketChannel channel;
    private final SelectionKey key;
    private final Origin origin;
    /** A handler may not act on its stream, so whatever it hears is dealt with in a later turn. */
    private final Clock.Timer later;

    private final Labeller labeller = new Labeller(this::toHost);
    private final ArrayDeque<ByteBuffer> unsent = new ArrayDeque<>();
    private @Nullable ByteStream stream;
    private long passed;
    private long acknowledged;
    private boolean established;
    /** Until the host has sent something, the peer may be a stranger, whose noise must not keep the run alive. */
    private boolean answered;

    private boolean hostClosed;
    private boolean hostFailed;
    private boolean outputEnded;
    private boolean inputEnded;
    private boolean broken;

    Relay(TcpGateway gateway, SocketChannel channel, PortAddress peer, PortAddress host) throws IOException {
        this.gateway = gateway;
        this.channel = channel;
        origin = Origin.of(peer.address().toString()).withConnection(new ConnectionId(peer, host));
        later = gateway.timer(this::pump);
        key = gateway.realTime.watch(channel, 0, later);
        // As far as the kernel allows, each FPDU then starts a segment (RFC 5044 5.1).
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }

    void begin(ByteStream simulated) {
        stream = simulated;
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public void established() {
        established = true;
        pumpLater();
    }

    @Override
    public void received(Bytes bytes, EventId cause) {
        answered = true;
        labeller.fromHost(bytes);
        unsent.add(ByteBuffer.wrap(bytes.toArray()));
        pumpLater();
    }

    @Override
    public void peerClosed() {
        hostClosed = true;
        pumpLater();
    }

    @Override
    public void acknowledged(long receipt) {
        acknowledged = receipt;
        pumpLater();
    }

    @Override
    public void failed(ByteStream.Failure failure) {
        hostFailed = true;
        pumpLater();
    }

    private void pumpLater() {
        later.startAt(gateway.now());
    }

    private void pump() {
        if (!channel.isOpen()) {
            return;
        }
        gateway.causedBy(EventId.NONE);
        if (answered) {
            gateway.realTime.sawTraffic();
        }
        write();
        if (mayRead()) {
            read();
        }
        if (hostFailed) {
            reset();
        } else if (broken && inputEnded && acknowledged == passed) {
            stream().abort(true);
            gateway.realTime.release(channel);
        } else if (inputEnded && outputEnded && !broken) {
            gateway.realTime.release(channel);
        } else {
            key.interestOps((mayRead() ? SelectionKey.OP_READ : 0) | (unsent.isEmpty() ? 0 : SelectionKey.OP_WRITE));
        }
    }

    private boolean mayRead() {
        return established && !hostFailed && !inputEnded && passed - acknowledged < MOST_IN_FLIGHT;
    }

    /** After a failure, what the peer sent before its reset can still be read, and may well be a Terminate. */
    private void write() {
        try {
            while (!broken && !unsent.isEmpty()) {
                channel.write(unsent.element());
                if (unsent.element().hasRemaining()) {
                    return;
                }
                stream().consumed(unsent.remove().capacity());
            }
            if (hostClosed && !outputEnded && !broken) {
                outputEnded = true;
                channel.shutdownOutput();
            }
        } catch (IOException reset) {
            broken = true;
        }
        unsent.clear();
    }

    private void read() {
        ByteBuffer buffer = ByteBuffer.allocate(READ_SIZE);
        try {
            inputEnded = channel.read(buffer) < 0;
        } catch (IOException reset) {
            inputEnded = true;
            broken = true;
        }
        labeller.fromPeer(Bytes.wrap(Arrays.copyOf(buffer.array(), buffer.position())));
        if (inputEnded) {
            labeller.flush();
            if (!broken) {
                stream().close();
            }
        }
    }

    private void toHost(Bytes bytes, Content content) {
        passed += bytes.length();
        stream().write(bytes, new Label(EventId.NONE, content, passed));
    }

    private void reset() {
        try {
            channel.setOption(StandardSocketOptions.SO_LINGER, 0);
        } catch (IOException alreadyReset) {
            // Some systems refuse options then, and a plain close does as well.
        }
        gateway.realTime.release(channel);
    }

    private ByteStream stream() {
        return requireNonNull(stream);
    }
}
