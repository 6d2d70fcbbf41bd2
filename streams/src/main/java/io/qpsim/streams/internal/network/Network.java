package io.qpsim.streams.internal.network;

import static java.util.Objects.requireNonNull;

import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.NetworkSettings;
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
import io.qpsim.wire.PortStatistics;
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
 * The hosts' ports, and the switches between them. Every port calls in from its own actor, so this is a monitor.
 */
public final class Network {
    /** The sender of packets that no host sent. */
    public static final String FORGER = "link";

    /** How long an address that no host owns takes to fail: three probes a second apart, as in Linux. */
    public static final long ARP_TIMEOUT_NANOS = 3_000_000_000L;

    /** Without {@code switches} there is one ideal switch. {@code link} is the default. */
    public record Plan(LinkSettings link, Optional<NetworkSettings> switches, Transport transport, long seed) {}

    private final Plan plan;
    private final Clock clock;
    private final Departures departures;
    private final Switching switching;
    private final Map<Ipv4Address, Port> ports = new ConcurrentHashMap<>();

    private final List<Ipv4Address> addresses = new ArrayList<>();

    /** The ports that have joined each multicast group, in the order of their joining. */
    private final Map<Ipv4Address, Set<Port>> groups = new HashMap<>();

    private LongSupplier jitter = () -> 0;
    /** In a live run, where all that the one host sends goes. */
    private volatile @Nullable Port outside;

    private boolean resends = true;
    private int attached;

    public Network(Plan plan, Clock clock, Recorder recorder, FaultTable faults, ResetForger forger) {
        this.plan = plan;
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
        departures = new Departures(recorder, faults, forger);
        switching = plan.switches.isPresent()
                ? new Fabric(plan, plan.switches.get(), this.clock, departures)
                : new IdealSwitch(this.clock);
    }

    private record Outgoing(
            WirePacket packet, boolean again, Origin origin, EventId cause, Credit.@Nullable Ticket ticket)
            implements EgressQueue.Queued {
        @Override
        public int length() {
            return packet.frame().length();
        }

        @Override
        public int priority() {
            return packet.priority();
        }
    }

    /** One host's attachment. */
    public final class Port {
        private final Origin origin;
        private final Ipv4Address address;
        private final LinkSettings link;
        private final Plug plug;
        private final Arrivals arrivals = new Arrivals(clock, train -> arrive(train, false));
        private Consumer<List<Frame>> receiver = train -> {};
        private Consumer<List<Frame>> kernel = train -> {};
        private final int number = addresses.size() + 1;

        /** On a network of switches, not once a frame has been lost, and never for TCP: their answers would be late. */
        private boolean takesTrains = plan.switches
                .map(described -> described.batchesArrivals() && plan.transport != Transport.IWARP)
                .orElse(true);

        private long receivingUntil;
        private int outages;
        private volatile boolean raw;

        /** A real peer's port is not on the switch, and has the index -1. */
        private Port(String host, Ipv4Address address, LinkSettings link, int index) {
            this.origin = Origin.of(host);
            this.address = address;
            this.link = link;
            plug = new Plug(this, index);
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

        public long bitsPerSecond() {
            return link.bitsPerSecond();
        }

        /** Empty if there is only the ideal switch. */
        public Optional<NetworkSettings> switches() {
            return plan.switches;
        }

        /** Whether the switches mark frames, so that senders should say that they take marks. */
        public boolean hasEcn() {
            return plan.switches.isPresent() && plan.switches.get().ecn().isPresent();
        }

        /** Its adapter starts or stops pausing its switch. */
        public void setPauseStorm(boolean on, EventId cause) {
            synchronized (Network.this) {
                if (((Fabric) switching).uplinkOf(plug).reverse().flow instanceof PriorityFlowControl pfc) {
                    pfc.setStorm(on, cause);
                }
            }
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
                outside = new Port(FORGER, address, link, attached++);
                switching.attach(outside.plug);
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
                return new Port(peer.toString(), peer, link, -1);
            }
        }

        /** The host that owns an address. If none does, ARP fails. */
        public Optional<String> neighbour(Ipv4Address other) {
            return leadsOutside()
                    ? Optional.of(other.toString())
                    : Optional.ofNullable(ports.get(other)).map(port -> port.origin.host());
        }

        public boolean hasNeighbour(Ipv4Address other) {
            return ports.containsKey(other) || leadsOutside();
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
                    plug.uplink.add(new Outgoing(packet, again, sender, cause, ticket));
                }
            }
        }

        private void receive(Transit next, long firstBit, long nanosOnTheWire) {
            WirePacket packet = next.packet;
            Frame frame = new Frame(packet.frame(), next.sent);
            receivingUntil = Math.max(firstBit + jitter.getAsLong(), receivingUntil) + nanosOnTheWire;
            if (packet.ipLength() > link.mtu() && outside == null) {
                departures
                        .recorder()
                        .record(
                                next.sent,
                                origin.withConnection(packet.connection()),
                                new WireEvent.Dropped(WireEvent.DropReason.TOO_LONG));
            } else if (next.delayNanos == 0 && !packet.isOutOfBand()) {
                arrivals.add(frame, receivingUntil, !takesTrains || packet.endsMessage());
            } else {
                clock.timer(() -> arrive(List.of(frame), packet.isOutOfBand()))
                        .startAt(receivingUntil + next.delayNanos);
            }
        }

        private void arrive(List<Frame> train, boolean isOutOfBand) {
            if (outages > 0) {
                train.forEach(frame -> departures
                        .recorder()
                        .record(frame.cause(), origin, new WireEvent.Dropped(WireEvent.DropReason.LINK_DOWN)));
            } else {
                (isOutOfBand ? kernel : receiver).accept(train);
            }
        }
    }

    /** A port's side towards the switches. */
    private final class Plug implements Attachment, Departures.Carrier {
        private final Port port;
        private final int index;
        private final EgressQueue<Outgoing> uplink;

        Plug(Port port, int index) {
            this.port = port;
            this.index = index;
            uplink = new EgressQueue<>(clock, port.link.bitsPerSecond(), next -> depart(port, next));
        }

        @Override
        public Origin origin() {
            return port.origin;
        }

        @Override
        public Ipv4Address address() {
            return port.address;
        }

        @Override
        public int index() {
            return index;
        }

        @Override
        public LinkSettings link() {
            return port.link;
        }

        @Override
        public EgressQueue<?> uplink() {
            return uplink;
        }

        @Override
        public void receive(Transit frame, long firstBit, long nanosOnTheWire) {
            port.receive(frame, firstBit, nanosOnTheWire);
        }

        @Override
        public void onLoss() {
            port.takesTrains = plan.switches.isEmpty();
        }

        @Override
        public void sendPause(PausePacket pause, EventId cause) {
            port.send(pause, false, port.origin, cause);
        }

        @Override
        public void carry(WirePacket packet, long delayNanos, EventId sent, boolean isCopy) {
            if (packet instanceof PausePacket pause) {
                ((Fabric) switching).uplinkOf(this).transmitPause(pause, delayNanos, sent);
            } else if (packet.destination().isMulticast()) {
                for (Port member : groups.getOrDefault(packet.destination(), Set.of())) {
                    switching.carry(new Transit(this, member.plug, packet, sent, delayNanos), true);
                }
            } else {
                switching.carry(new Transit(this, targetOf(packet).plug, packet, sent, delayNanos), isCopy);
            }
        }
    }

    /** Each frame takes up to this much longer, but stays behind the one before it. */
    public synchronized void addJitter(long mostNanos, Dice dice) {
        jitter = () -> mostNanos == 0 ? 0 : dice.below(mostNanos + 1);
    }

    public Port attach(String host, Ipv4Address address) {
        return attach(host, address, plan.link);
    }

    public synchronized Port attach(String host, Ipv4Address address, LinkSettings link) {
        Port port = new Port(host, address, link, attached);
        if (ports.putIfAbsent(address, port) != null) {
            throw new IllegalArgumentException("two hosts have the address " + address);
        }
        attached++;
        addresses.add(address);
        switching.attach(port.plug);
        return port;
    }

    /** Takes down, or brings up, the links of a switch: all of them, or the one to a neighbour. */
    public synchronized void setDown(String switchName, Optional<String> neighbour, boolean down) {
        ((Fabric) switching).setDown(switchName, neighbour, down);
    }

    public synchronized List<PortStatistics> statistics() {
        return switching.statistics();
    }

    public synchronized void checkThatNoFrameHasVanished() {
        if (switching instanceof Fabric fabric) {
            fabric.checkThatNoFrameHasVanished();
        }
    }

    private void depart(Port port, Outgoing next) {
        WirePacket packet = next.packet;
        WireEvent.Transmission kind = next.again ? WireEvent.Transmission.RETRANSMISSION : WireEvent.Transmission.FIRST;
        if (port.outages > 0) {
            departures.lose(packet, kind, next.origin, next.cause, "the link is down", WireEvent.DropReason.LINK_DOWN);
        } else if (packet.ipLength() > port.mtu() && outside == null) {
            String why = "its " + packet.ipLength() + " bytes do not fit the link's MTU of " + port.mtu();
            departures.lose(packet, kind, next.origin, next.cause, why, WireEvent.DropReason.TOO_LONG);
        } else if (departures.send(packet, kind, next.origin, next.cause, port.plug)
                && ports.containsKey(packet.destination())) {
            targetOf(packet).plug.onLoss();
        }
        if (next.ticket != null) {
            next.ticket.onLeft(clock.now(), next.cause);
        }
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
