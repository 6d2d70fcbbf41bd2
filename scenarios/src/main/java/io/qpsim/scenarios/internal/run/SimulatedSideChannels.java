package io.qpsim.scenarios.internal.run;

import static java.util.Objects.requireNonNull;

import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.net.BindException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Side channels between the hosts of one run. They take no time, and a connect waits for its listener. A monitor. */
final class SimulatedSideChannels implements SideChannels {
    private final Map<PortAddress, ArrayDeque<ByteChannel>> backlogs = new LinkedHashMap<>();
    private final Set<Player> waiting = new LinkedHashSet<>();
    private final Set<Player> upToDate = new HashSet<>();

    @Override
    public synchronized void listen(PortAddress own) throws IOException {
        if (backlogs.putIfAbsent(own, new ArrayDeque<>()) != null) {
            throw new BindException("Address already in use");
        }
        changed();
    }

    @Override
    public synchronized List<PortAddress> listenersOf(Ipv4Address host) {
        return backlogs.keySet().stream()
                .filter(port -> port.address().equals(host))
                .toList();
    }

    @Override
    public synchronized Optional<ByteChannel> accept(PortAddress own) {
        return Optional.ofNullable(requireNonNull(backlogs.get(own)).poll());
    }

    @Override
    public Attempt<ByteChannel> connect(Ipv4Address own, PortAddress peer) {
        return () -> join(peer);
    }

    /** A change may have come since the player's attempt, so one that it has not been woken for wakes it now. */
    @Override
    public synchronized void retryLater(Player player) {
        waiting.add(player);
        if (upToDate.add(player)) {
            player.wake();
        }
    }

    @Override
    public void close() {}

    private synchronized Optional<ByteChannel> join(PortAddress peer) {
        return Optional.ofNullable(backlogs.get(peer)).map(backlog -> {
            Direction forth = new Direction();
            Direction back = new Direction();
            backlog.add(new End(forth, back));
            changed();
            return new End(back, forth);
        });
    }

    private void changed() {
        waiting.forEach(Player::wake);
        waiting.clear();
        upToDate.clear();
    }

    private static final class Direction {
        final ArrayDeque<Byte> bytes = new ArrayDeque<>();
        boolean closed;
    }

    private final class End implements ByteChannel {
        private final Direction in;
        private final Direction out;

        End(Direction in, Direction out) {
            this.in = in;
            this.out = out;
        }

        @Override
        public int read(ByteBuffer target) {
            synchronized (SimulatedSideChannels.this) {
                int count = Math.min(target.remaining(), in.bytes.size());
                for (int i = 0; i < count; i++) {
                    target.put(in.bytes.remove());
                }
                return count == 0 && in.closed ? -1 : count;
            }
        }

        @Override
        public int write(ByteBuffer source) {
            synchronized (SimulatedSideChannels.this) {
                int count = source.remaining();
                while (source.hasRemaining()) {
                    out.bytes.add(source.get());
                }
                changed();
                return count;
            }
        }

        @Override
        public boolean isOpen() {
            synchronized (SimulatedSideChannels.this) {
                return !out.closed;
            }
        }

        @Override
        public void close() {
            synchronized (SimulatedSideChannels.this) {
                out.closed = true;
                changed();
            }
        }
    }
}
