package io.qpsim.streams.internal.network;

import io.qpsim.config.Topology;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.wire.PortStatistics;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The one switch of a run that describes no network. It cuts through, and loses nothing: a full queue holds its senders
 * back at once, with no frame on the wire, until it has drained.
 */
final class IdealSwitch implements Switching {
    private static final long QUEUE_NANOS = 100_000;
    private static final long LEAST_QUEUE_BYTES = 64 << 10;

    private final Clock clock;
    private final List<Port> ports = new ArrayList<>();

    IdealSwitch(Clock clock) {
        this.clock = clock;
    }

    private final class Port implements EgressQueue.Gate {
        final Attachment host;
        final EgressQueue<Transit> downlink;
        final PortCounters counters = new PortCounters(clock);
        final long limitBytes;
        /** The senders that its queue holds back. */
        final Set<Port> held = new LinkedHashSet<>(0);
        /** How many queues hold its own host back. */
        int holders;

        Port(Attachment host) {
            this.host = host;
            long rate = host.link().bitsPerSecond();
            downlink = new EgressQueue<>(clock, rate, this::depart);
            limitBytes = Math.max(LEAST_QUEUE_BYTES, rate / 8 / (1_000_000_000 / QUEUE_NANOS));
        }

        @Override
        public long opensAt(int length) {
            return holders == 0 ? 0 : EgressQueue.NEVER;
        }

        /** Each host's link has half of the latency from host to host. */
        void depart(Transit frame) {
            long latency = (frame.sender.link().latency().toNanos()
                            + host.link().latency().toNanos())
                    / 2;
            long onTheWire = downlink.nanosToSend(frame.length());
            counters.forwarded++;
            counters.onQueue(downlink.bytes());
            host.receive(frame, Math.max(clock.now(), frame.sentUntil - onTheWire) + latency, onTheWire);
            if (downlink.bytes() == 0 && !held.isEmpty()) {
                for (Port sender : held) {
                    sender.holders--;
                    sender.host.uplink().reschedule();
                }
                held.clear();
            }
        }
    }

    @Override
    public void attach(Attachment host) {
        Port port = new Port(host);
        ports.add(port);
        host.uplink().obey(port);
    }

    @Override
    public void carry(Transit frame, boolean isCopy) {
        Port out = ports.get(frame.receiver.index());
        frame.sentUntil = isCopy ? 0 : frame.sender.uplink().busyUntil();
        out.downlink.add(frame);
        out.counters.onQueue(out.downlink.bytes());
        // A real peer of a live run has no port here, and nothing can hold it back.
        if (out.downlink.bytes() >= out.limitBytes && frame.sender.index() >= 0) {
            Port sender = ports.get(frame.sender.index());
            sender.holders += out.held.add(sender) ? 1 : 0;
        }
    }

    @Override
    public List<PortStatistics> statistics() {
        return ports.stream()
                .map(port -> port.counters.of(
                        Topology.SINGLE_SWITCH.switches().get(0),
                        port.host.origin().host()))
                .toList();
    }
}
