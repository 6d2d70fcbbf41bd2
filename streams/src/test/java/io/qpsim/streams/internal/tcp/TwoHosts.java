package io.qpsim.streams.internal.tcp;

import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.Label;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import io.qpsim.wire.PortAddress;
import io.qpsim.wire.WireEvent;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Hosts {@code a} and {@code b}, each with a TCP stack, on one simulated network. */
public final class TwoHosts {
    public static final TcpSettings SETTINGS = new TcpSettings(1460, 256 << 10, 200_000_000, 15, 6);
    public static final Duration LATENCY = Duration.ofNanos(2000);

    public final TestRun run = new TestRun();
    public final FaultTable faults;
    public final Network.Port portA;
    public final Network.Port portB;
    /** The ends of the latest connection. */
    public End a;

    public End b;

    TcpSettings settingsA = SETTINGS;
    TcpSettings settingsB = SETTINGS;
    boolean listening = true;
    int syns;
    final TcpStack stackA;

    public TwoHosts() {
        this(1, LATENCY);
    }

    public TwoHosts(long seed, Duration latency) {
        faults = new FaultTable(seed);
        Network network = new Network(
                new Network.Plan(
                        new LinkSettings(latency, 100_000_000_000L, 1500), Optional.empty(), Transport.IWARP, 1),
                run,
                run,
                faults,
                new TcpResets());
        portA = network.attach("a", new Ipv4Address(0x0A000001));
        portB = network.attach("b", new Ipv4Address(0x0A000002));
        stackA = stack(portA, seed);
        stack(portB, seed);
    }

    private TcpStack stack(Network.Port port, long seed) {
        TcpStack stack = new TcpStack(port, run, new Dice(seed, port.origin().host()), syn -> {
            syns++;
            if (listening) {
                b.stream = syn.accept(settingsB, b);
            } else {
                syn.refuse();
            }
        });
        port.receiveWith((frame, cause) -> {
            run.causedBy(cause);
            stack.receive(frame);
        });
        return stack;
    }

    /** Connects {@code a} to {@code b}, and runs until nothing more happens. */
    public void connect() {
        connectFrom(40000);
    }

    public void connectFrom(int port) {
        a = new End("a");
        b = new End("b");
        a.stream = stackA.connect(port, new PortAddress(portB.address(), 7), settingsA, a);
        run.untilIdle();
    }

    public List<Event> sent(String host, Op op) {
        return run.events.stream()
                .filter(event -> event.detail() instanceof WireEvent.Sent sent
                        && sent.packet().from().equals(host)
                        && sent.packet().op() == op)
                .toList();
    }

    public long count(WireEvent.Transmission kind) {
        return run.events.stream()
                .filter(event -> event.detail() instanceof WireEvent.Sent sent && sent.transmission() == kind)
                .count();
    }

    public long count(WireEvent.DropReason reason) {
        return run.events.stream()
                .filter(event -> event.detail() instanceof WireEvent.Dropped dropped && dropped.reason() == reason)
                .count();
    }

    public static Bytes noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return Bytes.wrap(bytes);
    }

    /** The user of one end. It keeps what it hears. */
    public final class End implements ByteStream.Handler {
        public final List<String> heard = new ArrayList<>();
        public ByteStream stream;
        public long lastReceivedAt;

        final List<Long> receipts = new ArrayList<>();
        final List<Integer> retransmissions = new ArrayList<>();
        boolean reading = true;

        private final String host;
        private final ByteArrayOutputStream received = new ByteArrayOutputStream();
        private long writes;
        private int unread;

        private End(String host) {
            this.host = host;
        }

        public void write(Bytes bytes) {
            write(bytes, new Content.Bare(Op.TCP_DATA));
        }

        public void write(Bytes bytes, Content content) {
            stream.write(bytes, new Label(EventId.NONE, content, ++writes));
        }

        public Bytes bytes() {
            return Bytes.wrap(received.toByteArray());
        }

        void read() {
            int bytes = unread;
            unread = 0;
            stream.consumed(bytes);
        }

        @Override
        public Origin origin() {
            return Origin.of(host);
        }

        @Override
        public void established() {
            heard.add("established");
        }

        @Override
        public void received(Bytes bytes, EventId cause) {
            received.writeBytes(bytes.toArray());
            lastReceivedAt = run.now();
            unread += bytes.length();
            if (reading) {
                read();
            }
        }

        @Override
        public void peerClosed() {
            heard.add("peer closed");
        }

        @Override
        public void acknowledged(long receipt) {
            receipts.add(receipt);
        }

        @Override
        public void closeAcknowledged() {
            heard.add("close acknowledged");
        }

        @Override
        public void retransmitting(int times) {
            retransmissions.add(times);
        }

        @Override
        public void failed(ByteStream.Failure failure) {
            heard.add(failure.name());
        }
    }
}
