package io.qpsim.streams.internal.network;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.LinkSettings;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.Clock.Timer;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.model.Recorder;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One cut-through switch with a link to each host. A frame waits for its sender's link, and then for its receiver's;
 * the switch has no limit on its buffers unless it is given one. Every port calls in from its own actor, so this is a
 * monitor.
 */
public final class Network {
    /** The sender of packets that no host sent. */
    public static final String FORGER = "link";

    /** How long an address that no host owns takes to fail: three probes a second apart, as in Linux. */
    public static final long ARP_TIMEOUT_NANOS = 3_000_000_000L;

    private final LinkSettings link;
    private final Clock clock;
    private final Recorder recorder;
    private final FaultTable faults;
    private final ResetForger forger;
    private final Map<Ipv4Address, Port> ports = new ConcurrentHashMap<>();

    private final List<Ipv4Address> addresses = new ArrayList<>();

    /** The ports that have joined each multicast group, in the order of their joining. */
    private final Map<Ipv4Address, Set<Port>> groups = new HashMap<>();

    private LongSupplier jitter = () -> 0;
    /** In a live run, where all that the one host sends goes. */
    private volatile @Nullable Port outside;

    private boolean resends = true;
    private long switchBufferBytes = Long.MAX_VALUE;

    public Network(LinkSettings link, Clock clock, Recorder recorder, FaultTable faults, ResetForger forger) {
        this.link = link;
        this.clock = new Clock() {
            @Override
            public long now() {
                return clock.now();
            }

            @Override
            public Timer timer(Runnable action) {
                return clock.timer(() -> {
                    synchronized (Network.this) {
                        action.run();
                    }
                });
            }
        };
        this.recorder = recorder;
        this.faults = faults;
        this.forger = forger;
    }

    private record Outgoing(
            WirePacket packet, boolean again, Origin origin, EventId cause, Credit.@Nullable Ticket ticket)
            implements EgressQueue.Queued {
        @Override
        public int length() {
            return packet.frame().length();
        }
    }

    private record InSwitch(Frame frame, boolean endsMessage, boolean isOutOfBand, long delayNanos)
            implements EgressQueue.Queued {
        @Override
        public int length() {
            return frame.bytes().length();
        }
    }

    /** One host's attachment. */
    public final class Port {
        private final Origin origin;
        private final Ipv4Address address;
        private final EgressQueue<Outgoing> uplink =
                new EgressQueue<>(clock, link.bitsPerSecond(), next -> depart(this, next));
        private final EgressQueue<InSwitch> downlink =
                new EgressQueue<>(clock, link.bitsPerSecond(), this::leaveSwitch);
        private final Arrivals arrivals = new Arrivals(clock, train -> arrive(train, false));
        private Consumer<List<Frame>> receiver = train -> {};
        private Consumer<List<Frame>> kernel = train -> {};
        private final int number = addresses.size() + 1;

        private long receivingUntil;
        private int outages;
        private volatile boolean raw;

        private Port(String host, Ipv4Address address) {
            this.origin = Origin.of(host);
            this.address = address;
        }

        public Origin origin() {
            return origin;
        }

        public Ipv4Address address() {
            return address;
        }

        public int mtu() {
            return link.mtu();
        }

        /** Its host has no adapter, and sends only what it is told to. */
        public void markRaw() {
            raw = true;
        }

        public boolean hasRawEnd(Ipv4Address peer) {
            Port other = ports.get(peer);
            return raw || (other != null && other.raw);
        }

        /**
         * Makes the run live, with this port as its one host. Every address is then a peer's, even the host's own, and
         * the peer has that address as its name.
         *
         * @param lossy if not, nothing is sent again: a copy could only overtake a frame that a fault has delayed
         */
        public void leadOutside(Recipient<Bytes> gateway, boolean lossy) {
            synchronized (Network.this) {
                outside = new Port(FORGER, address);
                outside.receiveWith(gateway);
                resends = lossy;
            }
        }

        public boolean leadsOutside() {
            return outside != null && ports.get(address) == this;
        }

        /** The port from which a real peer's frames enter the link. */
        public Port outsider(Ipv4Address peer) {
            synchronized (Network.this) {
                return new Port(peer.toString(), peer);
            }
        }

        /** The host that owns an address. If none does, ARP fails. */
        public Optional<String> neighbour(Ipv4Address other) {
            return leadsOutside()
                    ? Optional.of(other.toString())
                    : Optional.ofNullable(ports.get(other)).map(port -> port.origin.host());
        }

        /** A neighbour's place on the switch, from 1. */
        public int numberOf(Ipv4Address other) {
            synchronized (Network.this) {
                return requireNonNull(ports.get(other)).number;
            }
        }

        public Optional<Ipv4Address> addressOf(int other) {
            synchronized (Network.this) {
                return other >= 1 && other <= addresses.size()
                        ? Optional.of(addresses.get(other - 1))
                        : Optional.empty();
            }
        }

        public void receiveWith(Recipient<Bytes> oneByOne) {
            receiveTrainsWith(train -> train.forEach(frame -> oneByOne.tell(frame.bytes(), frame.cause())));
        }

        /** The receiver runs under the network's lock, and must only pass a message on. */
        public void receiveTrainsWith(Consumer<List<Frame>> newReceiver) {
            synchronized (Network.this) {
                receiver = newReceiver;
            }
        }

        /** The same for plain TCP. */
        public void receiveOutOfBandWith(Consumer<List<Frame>> newKernel) {
            synchronized (Network.this) {
                kernel = newKernel;
            }
        }

        /** Has the switch copy a group's frames to this port, or stop. */
        public void setMember(Ipv4Address group, boolean isMember) {
            synchronized (Network.this) {
                Set<Port> members = groups.computeIfAbsent(group, unused -> new LinkedHashSet<>());
                if (isMember) {
                    members.add(this);
                } else {
                    members.remove(this);
                }
            }
        }

        public boolean isUp() {
            synchronized (Network.this) {
                return outages == 0;
            }
        }

        /** Outages may overlap; the link is up when each has ended. */
        public void beginOutage() {
            synchronized (Network.this) {
                outages++;
            }
        }

        public void endOutage() {
            synchronized (Network.this) {
                outages--;
            }
        }

        public void send(WirePacket packet, boolean again, Origin sender, EventId cause) {
            send(packet, again, sender, cause, null);
        }

        public void send(
                WirePacket packet, boolean again, Origin sender, EventId cause, Credit.@Nullable Ticket ticket) {
            synchronized (Network.this) {
                if (resends || !again) {
                    uplink.add(new Outgoing(packet, again, sender, cause, ticket));
                }
            }
        }

        /** All of the latency lies on this side of the switch. */
        private void leaveSwitch(InSwitch next) {
            receivingUntil = Math.max(clock.now() + link.latency().toNanos() + jitter.getAsLong(), receivingUntil)
                    + downlink.nanosToSend(next.length());
            if (next.delayNanos == 0 && !next.isOutOfBand) {
                arrivals.add(next.frame, receivingUntil, next.endsMessage);
            } else {
                clock.timer(() -> arrive(List.of(next.frame), next.isOutOfBand))
                        .startAt(receivingUntil + next.delayNanos);
            }
        }

        private void arrive(List<Frame> train, boolean isOutOfBand) {
            if (outages > 0) {
                train.forEach(frame ->
                        recorder.record(frame.cause(), origin, new WireEvent.Dropped(WireEvent.DropReason.LINK_DOWN)));
            } else {
                (isOutOfBand ? kernel : receiver).accept(train);
            }
        }
    }

    /** Each frame takes up to this much longer, but stays behind the one before it. */
    public synchronized void addJitter(long mostNanos, Dice dice) {
        jitter = () -> mostNanos == 0 ? 0 : dice.below(mostNanos + 1);
    }

    /** Makes the switch lossless: a port of it that holds this much pauses the hosts that send to it. */
    public synchronized void limitSwitchBuffers(long bytes) {
        switchBufferBytes = bytes;
    }

    public synchronized Port attach(String host, Ipv4Address address) {
        Port port = new Port(host, address);
        if (ports.putIfAbsent(address, port) != null) {
            throw new IllegalArgumentException("two hosts have the address " + address);
        }
        addresses.add(address);
        return port;
    }

    private void depart(Port port, Outgoing next) {
        WirePacket packet = next.packet;
        WireEvent.Transmission kind = next.again ? WireEvent.Transmission.RETRANSMISSION : WireEvent.Transmission.FIRST;
        if (port.outages > 0) {
            lose(next, kind, "the link is down", WireEvent.DropReason.LINK_DOWN);
        } else if (packet.ipLength() > link.mtu() && outside == null) {
            lose(
                    next,
                    kind,
                    "its " + packet.ipLength() + " bytes do not fit the link's MTU of " + link.mtu(),
                    WireEvent.DropReason.TOO_LONG);
        } else if (faults.isEmpty()) {
            carry(
                    port,
                    packet,
                    0,
                    recorder.record(
                            next.cause, next.origin, new WireEvent.Sent(packet, packet.frame(), kind, List.of())));
        } else {
            departUnderFaults(port, next, kind);
        }
        if (next.ticket != null) {
            next.ticket.onLeft(clock.now(), next.cause);
        }
    }

    private void lose(Outgoing next, WireEvent.Transmission kind, String why, WireEvent.DropReason reason) {
        WireEvent sent = new WireEvent.Sent(next.packet, next.packet.frame(), kind, List.of("lost: " + why));
        recorder.record(recorder.record(next.cause, next.origin, sent), next.origin, new WireEvent.Dropped(reason));
    }

    private void departUnderFaults(Port port, Outgoing next, WireEvent.Transmission kind) {
        WirePacket packet = next.packet;
        if (faults.hasReset()) {
            forger.observe(packet);
        }
        FaultEffects effects = new FaultEffects(packet, faults.hitting(packet));
        EventId sent = recorder.record(
                next.cause, next.origin, new WireEvent.Sent(packet, effects.packet.frame(), kind, effects.notes));
        if (effects.lost) {
            recorder.record(sent, next.origin, new WireEvent.Dropped(WireEvent.DropReason.FAULT));
        } else {
            carry(port, effects.packet, effects.delayNanos, sent);
            for (int i = 0; i < effects.copies; i++) {
                WireEvent copy = new WireEvent.Sent(
                        packet, effects.packet.frame(), WireEvent.Transmission.DUPLICATE, List.of("the duplicate"));
                carry(port, effects.packet, effects.delayNanos, recorder.record(sent, next.origin, copy));
            }
        }
        if (effects.reset) {
            for (WirePacket reset : forger.resets(packet)) {
                WireEvent forged = new WireEvent.Sent(
                        reset, reset.frame(), WireEvent.Transmission.FORGED, List.of("forged by a reset fault"));
                carry(port, reset, 0, recorder.record(sent, new Origin(FORGER, null, reset.connection()), forged));
            }
        }
    }

    private void carry(Port from, WirePacket packet, long delayNanos, EventId sent) {
        InSwitch frame =
                new InSwitch(new Frame(packet.frame(), sent), packet.endsMessage(), packet.isOutOfBand(), delayNanos);
        if (packet.destination().isMulticast()) {
            groups.getOrDefault(packet.destination(), Set.of()).forEach(member -> forward(from, frame, member));
        } else {
            forward(from, frame, targetOf(packet));
        }
    }

    private void forward(Port from, InSwitch frame, Port to) {
        to.downlink.add(frame);
        to.downlink.pauseIfFull(switchBufferBytes, from.uplink);
    }

    private Port targetOf(WirePacket packet) {
        Port host = ports.get(packet.destination());
        Port gateway = outside;
        if (gateway != null && (host == null || !host.origin.host().equals(packet.to()))) {
            return gateway;
        }
        return requireNonNull(host, "senders resolve the address first");
    }
}
