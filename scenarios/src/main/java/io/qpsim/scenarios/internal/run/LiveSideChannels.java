package io.qpsim.scenarios.internal.run;

import static java.util.Objects.requireNonNull;

import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Side channels as sockets. They carry a few bytes before the real work, so a step that waits just polls. */
final class LiveSideChannels implements SideChannels {
    private static final Duration POLL = Duration.ofMillis(1);

    private final Map<PortAddress, ServerSocketChannel> listeners = new LinkedHashMap<>();
    private final List<Channel> opened = new ArrayList<>();
    private Player.@Nullable Timeout poll;

    @Override
    public void listen(PortAddress own) throws IOException {
        listeners.put(
                own,
                kept(ServerSocketChannel.open(StandardProtocolFamily.INET)).bind(socket(own.address(), own.port())));
        LoggerFactory.getLogger("io.qpsim.live").info("listening on TCP " + own + ", out of band");
    }

    @Override
    public List<PortAddress> listenersOf(Ipv4Address host) {
        return List.copyOf(listeners.keySet());
    }

    @Override
    public Optional<ByteChannel> accept(PortAddress own) throws IOException {
        SocketChannel channel = requireNonNull(listeners.get(own)).accept();
        return channel == null ? Optional.empty() : Optional.of(kept(channel));
    }

    @Override
    public Attempt<ByteChannel> connect(Ipv4Address own, PortAddress peer) throws IOException {
        SocketChannel channel =
                kept(SocketChannel.open(StandardProtocolFamily.INET)).bind(socket(own, 0));
        channel.connect(socket(peer.address(), peer.port()));
        return () -> channel.finishConnect() ? Optional.of(channel) : Optional.empty();
    }

    @Override
    public void retryLater(Player player) {
        if (poll == null || poll.hasPassed()) {
            poll = player.timeout(POLL);
        }
    }

    @Override
    public void close() {
        try {
            for (Channel channel : opened) {
                channel.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <C extends SelectableChannel> C kept(C channel) throws IOException {
        opened.add(channel);
        channel.configureBlocking(false);
        return channel;
    }

    private static InetSocketAddress socket(Ipv4Address address, int port) {
        return new InetSocketAddress(address.toString(), port);
    }
}
