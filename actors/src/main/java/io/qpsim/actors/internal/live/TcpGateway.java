package io.qpsim.actors.internal.live;

import io.qpsim.actors.internal.runtime.Gateway;
import io.qpsim.actors.internal.runtime.RealTime;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.model.Clock.Timer;
import io.qpsim.streams.internal.tcp.TcpSettings;
import io.qpsim.streams.internal.tcp.TcpStack;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Stands on the link for every iWARP peer. It ends each simulated TCP connection as a proxy does, and a {@link Relay}
 * joins that to a socket. So the host, its faults and its captures work as in any run, on made-up TCP headers. Its
 * messages are the frames that the host sends.
 */
public final class TcpGateway extends SimActor<Bytes> implements Gateway {
    public static final String MADE_UP = "the kernel owns TCP, so the Ethernet, IP and TCP headers are made up, as are"
            + " handshakes, acknowledgements and the host's own ephemeral ports; the payload is real";

    private static final int BACKLOG = 1024;

    final RealTime realTime;
    private final Site site;
    private final TcpSettings settings;
    private final Map<Ipv4Address, TcpStack> peers = new HashMap<>();
    private final Map<Integer, ServerSocketChannel> listeners = new HashMap<>();

    public TcpGateway(Site site, RealTime realTime, DeviceProfile.Tcp profile) {
        super(site);
        this.site = site;
        this.realTime = realTime;
        settings = TcpSettings.of(profile, site.port().mtu() - TcpSettings.IP_AND_TCP_HEADERS, profile.receiveWindow());
        site.port().leadOutside(self(), false);
    }

    @Override
    public boolean listen(int port) {
        try {
            ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.INET);
            listeners.put(port, listener);
            realTime.watch(listener, SelectionKey.OP_ACCEPT, timer(() -> accept(port)));
            listener.bind(Sockets.toJava(own(), port), BACKLOG);
            Sockets.LOG.info("listening on TCP " + new PortAddress(own(), port));
            return true;
        } catch (IOException e) {
            unlisten(port);
            complain(site.origin(), "cannot listen on " + new PortAddress(own(), port) + ": " + e.getMessage());
            return false;
        }
    }

    @Override
    public void unlisten(int port) {
        Optional.ofNullable(listeners.remove(port)).ifPresent(realTime::release);
    }

    @Override
    protected void handle(Bytes frame) {
        TcpSegment.decode(frame, false)
                .ifPresent(segment -> stackOf(segment.destination().address()).receive(frame));
    }

    private void accept(int port) {
        causedBy(EventId.NONE);
        ServerSocketChannel listener = listeners.get(port);
        try {
            SocketChannel channel = listener == null ? null : listener.accept();
            if (channel != null) {
                PortAddress peer = Sockets.fromJava(channel.getRemoteAddress());
                PortAddress host = new PortAddress(own(), port);
                Relay relay = new Relay(this, channel, peer, host);
                relay.begin(stackOf(peer.address()).connect(peer.port(), host, settings, relay));
            }
        } catch (IOException e) {
            // Such as a lack of descriptors. The listener would stay ready for ever.
            unlisten(port);
            complain(site.origin(), "cannot accept on " + new PortAddress(own(), port) + ": " + e.getMessage());
        }
    }

    /** The host's SYN gets the answer that the kernel's gets. */
    private void connect(TcpStack.Syn syn) {
        PortAddress peer = syn.segment().destination();
        try {
            SocketChannel channel = Sockets.bound(SocketChannel.open(StandardProtocolFamily.INET), own(), 0);
            Timer onAnswer = timer(() -> finishConnect(channel, syn));
            realTime.watch(channel, SelectionKey.OP_CONNECT, onAnswer);
            if (channel.connect(Sockets.toJava(peer.address(), peer.port()))) {
                onAnswer.startAt(now());
            }
        } catch (IOException e) {
            refuse(syn, e);
        }
    }

    private void finishConnect(SocketChannel channel, TcpStack.Syn syn) {
        try {
            if (channel.finishConnect()) {
                Relay relay = new Relay(
                        this,
                        channel,
                        syn.segment().destination(),
                        syn.segment().source());
                relay.begin(syn.accept(settings, relay));
            }
        } catch (IOException e) {
            realTime.release(channel);
            refuse(syn, e);
        }
    }

    private void refuse(TcpStack.Syn syn, IOException why) {
        PortAddress peer = syn.segment().destination();
        complain(
                site.origin().withConnection(new ConnectionId(syn.segment().source(), peer)),
                "cannot connect to " + peer + ": " + Sockets.whyUnreachable(own(), peer.address(), why));
        syn.refuse();
    }

    private void complain(Origin origin, String what) {
        note(origin, new HostEvent.Faulted(what, List.of()));
    }

    private TcpStack stackOf(Ipv4Address peer) {
        return peers.computeIfAbsent(peer, unused -> {
            site.run().unchecked().add(peer.toString());
            return new TcpStack(site.port().outsider(peer), this, site.dice("ISNs of " + peer), this::connect);
        });
    }

    private Ipv4Address own() {
        return site.port().address();
    }
}
