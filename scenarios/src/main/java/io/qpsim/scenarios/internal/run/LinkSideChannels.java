package io.qpsim.scenarios.internal.run;

import static java.util.Objects.requireNonNull;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.Node;
import io.qpsim.verbs.OobListener;
import io.qpsim.verbs.OobSocket;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.nio.channels.ByteChannel;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Side channels over the simulated link, where programs have theirs. A monitor. */
final class LinkSideChannels implements SideChannels {
    /** A connect waits for its listener, by trying again after twice as long each time. */
    private static final Duration FIRST_PAUSE = Duration.ofNanos(10_000);

    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    private final Function<Ipv4Address, Node> nodes;
    private final Map<PortAddress, OobListener> listeners = new LinkedHashMap<>();

    LinkSideChannels(Function<Ipv4Address, Node> nodes) {
        this.nodes = nodes;
    }

    @Override
    public synchronized void listen(PortAddress own) {
        listeners.put(own, nodes.apply(own.address()).oobListen(own.port()));
    }

    @Override
    public synchronized List<PortAddress> listenersOf(Ipv4Address host) {
        return listeners.keySet().stream()
                .filter(port -> port.address().equals(host))
                .toList();
    }

    @Override
    public synchronized Optional<ByteChannel> accept(PortAddress own) {
        return requireNonNull(listeners.get(own)).accept().map(socket -> socket);
    }

    @Override
    public Attempt<ByteChannel> connect(Ipv4Address own, PortAddress peer) {
        Node node = nodes.apply(own);
        return new Attempt<>() {
            private Optional<OobSocket> socket = Optional.of(node.oobConnect(peer));
            private Duration pause = FIRST_PAUSE;

            @Override
            public Optional<ByteChannel> get() {
                Errno result =
                        socket.flatMap(opening -> opening.opened().result()).orElse(Errno.EAGAIN);
                if (result == Errno.ECONNREFUSED && pause.compareTo(LONGEST_PAUSE) < 0) {
                    socket = Optional.empty();
                    node.after(pause, () -> socket = Optional.of(node.oobConnect(peer)));
                    pause = pause.multipliedBy(2);
                } else if (result != Errno.SUCCESS && result != Errno.EAGAIN) {
                    throw new VerbsException(result, "an out-of-band connection to " + peer + " cannot be opened");
                }
                return socket.filter(opened -> result == Errno.SUCCESS).map(opened -> opened);
            }
        };
    }

    /** Whatever comes over the link advances the player anyway. */
    @Override
    public void retryLater(Player player) {}

    @Override
    public void close() {}
}
