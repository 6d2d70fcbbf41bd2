package io.qpsim.actors.internal.live;

import static java.util.Objects.requireNonNullElseGet;

import io.qpsim.actors.internal.adapter.Pairs;
import io.qpsim.actors.internal.runtime.Gateway;
import io.qpsim.actors.internal.runtime.RealTime;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.streams.internal.port.RoceDatagrams;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import io.qpsim.wire.WireEvent;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stands on the link for every RoCEv2 peer, with one unconnected socket on port 4791. Its messages are the frames that
 * the host sends.
 */
public final class UdpGateway extends SimActor<Bytes> implements Gateway {
    public static final String MADE_UP =
            "a socket hides the Ethernet, IP and UDP headers, so all but their IP addresses"
                    + " and ports is made up, and a received IP identification is solved from the ICRC; the payload is real";

    private static final String WRONG_IDS = "this Java cannot ask for the IP identification 0, which the ICRC covers,"
            + " so a peer other than qpsim may drop every packet; use Java 19 or later, or the nftables rule in"
            + " docs/live.md";

    /** RC sends a whole window at once. The kernel grants no more than net.core.rmem_max and wmem_max. */
    private static final int BUFFER_BYTES = 4 << 20;

    private static final int MOST_IN_A_TURN = 64;

    /** What patterns must know of the packets that come for one QP. */
    private record Flow(@Nullable ConnectionId connection, int sqPsn, int rqPsn) {
        static final Flow UNKNOWN = new Flow(null, 0, 0);
    }

    private final Site site;
    private final RealTime realTime;
    private final DatagramChannel channel;
    private final boolean sendsIdZero;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    private final Map<Integer, Flow> flows = new HashMap<>();
    private final Set<String> said = new HashSet<>();

    /** Takes the port at once, or throws {@link VerbsException}. */
    public UdpGateway(Site site, RealTime realTime) {
        super(site);
        this.site = site;
        this.realTime = realTime;
        try {
            channel = Sockets.bound(DatagramChannel.open(StandardProtocolFamily.INET), own(), IbFrame.UDP_PORT);
            realTime.watch(channel, SelectionKey.OP_READ, timer(this::receive));
            channel.setOption(StandardSocketOptions.SO_RCVBUF, BUFFER_BYTES);
            channel.setOption(StandardSocketOptions.SO_SNDBUF, BUFFER_BYTES);
            sendsIdZero = forbidFragments(channel);
        } catch (IOException e) {
            throw new VerbsException(
                    Errno.EADDRINUSE,
                    "cannot bind to UDP " + new PortAddress(own(), IbFrame.UDP_PORT) + ": " + e.getMessage()
                            + "; an address has room for one RoCE stack, and Linux's rxe takes every address");
        }
        site.port().leadOutside(self(), true);
        Sockets.LOG.info("listening on UDP " + new PortAddress(own(), IbFrame.UDP_PORT));
    }

    /** Linux then writes the identification 0 on an unconnected socket. The option came with Java 19. */
    @SuppressWarnings("unchecked") // It is a SocketOption<Boolean>.
    private static boolean forbidFragments(DatagramChannel channel) throws IOException {
        for (SocketOption<?> option : channel.supportedOptions()) {
            if (option.name().equals("IP_DONTFRAGMENT")) {
                channel.setOption((SocketOption<Boolean>) option, true);
                return true;
            }
        }
        return false;
    }

    @Override
    public void describe(int qpn, @Nullable ConnectionId connection, QpAttributes changes) {
        Flow old = flows.getOrDefault(qpn, Flow.UNKNOWN);
        flows.put(
                qpn,
                new Flow(
                        connection,
                        changes.get(QpAttribute.SQ_PSN).orElse(old.sqPsn),
                        changes.get(QpAttribute.RQ_PSN).orElse(old.rqPsn)));
    }

    @Override
    protected void handle(Bytes frame) {
        RoceDatagrams.of(frame).ifPresentOrElse(this::send, () -> drop(WireEvent.DropReason.BAD_FRAME));
    }

    private void send(RoceDatagrams.Datagram datagram) {
        Ipv4Address peer = datagram.to();
        // What arrives counts only by the answer that it draws, so that noise cannot keep a finished run alive.
        realTime.sawTraffic();
        if (!sendsIdZero && !Sockets.isLoopback(peer) && said.add(WRONG_IDS)) {
            Sockets.LOG.warn(WRONG_IDS);
        }
        try {
            if (channel.send(ByteBuffer.wrap(datagram.payload().toArray()), Sockets.toJava(peer, IbFrame.UDP_PORT))
                    == 0) {
                drop(WireEvent.DropReason.REFUSED);
            }
        } catch (IOException e) {
            drop(WireEvent.DropReason.REFUSED);
            complainOnce("cannot send to " + peer + ": " + Sockets.whyUnreachable(own(), peer, e));
        }
    }

    private void receive() {
        causedBy(EventId.NONE);
        try {
            for (int i = 0; i < MOST_IN_A_TURN; i++) {
                SocketAddress sender = channel.receive(buffer.clear());
                if (sender == null) {
                    return;
                }
                Bytes datagram = Bytes.wrap(Arrays.copyOf(buffer.array(), buffer.position()));
                RoceDatagrams.packetIn(datagram)
                        .ifPresentOrElse(
                                packet -> admit(Sockets.fromJava(sender), packet, datagram),
                                () -> drop(WireEvent.DropReason.BAD_FRAME));
            }
        } catch (IOException e) {
            complainOnce("cannot receive: " + e.getMessage());
        }
    }

    private void admit(PortAddress sender, IbPacket packet, Bytes datagram) {
        int qpn = packet.getInt(IbField.DEST_QP);
        Flow flow = flows.getOrDefault(qpn, Flow.UNKNOWN);

        int senderQpn = packet.has(IbField.SRC_QP) ? packet.getInt(IbField.SRC_QP) : 0;
        ConnectionId connection = requireNonNullElseGet(
                flow.connection,
                () -> Pairs.between(new QpAddress(own(), qpn), new QpAddress(sender.address(), senderQpn)));
        IbContent content = new IbContent(packet, packet.opcode().isResponse() ? flow.sqPsn : flow.rqPsn);
        Network.Port port = site.port().outsider(sender.address());
        port.send(
                RoceDatagrams.received(sender, site.origin().host(), own(), connection, content, datagram),
                false,
                port.origin().withConnection(connection),
                EventId.NONE);
    }

    private void drop(WireEvent.DropReason reason) {
        note(site.origin(), new WireEvent.Dropped(reason));
    }

    private void complainOnce(String what) {
        if (said.add(what)) {
            note(site.origin(), new HostEvent.Faulted(what, List.of()));
        }
    }

    private Ipv4Address own() {
        return site.port().address();
    }
}
