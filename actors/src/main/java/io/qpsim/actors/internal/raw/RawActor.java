package io.qpsim.actors.internal.raw;

import io.qpsim.actors.internal.adapter.EphemeralPorts;
import io.qpsim.actors.internal.host.NodeActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.tcp.TcpSettings;
import io.qpsim.streams.internal.tcp.TcpStack;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.RawHost;
import io.qpsim.verbs.RawQp;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.PortAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A raw host's one actor. Its messages are the frames that reach its port. */
public final class RawActor extends NodeActor<Bytes> implements RawHost {
    private final TcpStack tcp;
    private final TcpSettings settings;
    private final EphemeralPorts ports = new EphemeralPorts();
    private final Set<Integer> listening = new HashSet<>();
    private final ArrayDeque<RawConnection> accepted = new ArrayDeque<>();
    private final List<RawStream> streams = new ArrayList<>();

    public RawActor(Site site, DeviceProfile.Tcp profile) {
        super(site);
        tcp = new TcpStack(site.port(), this, site.dice("ISNs"), this::onSyn);
        settings = TcpSettings.of(profile, site.port().mtu() - TcpSettings.IP_AND_TCP_HEADERS, profile.receiveWindow());
        site.port().receiveWith(self());
        site.run().unchecked().add(site.origin().host());
    }

    @Override
    public RawConnection connect(PortAddress peer) {
        checkCaller();
        Optional<String> name = site.port().neighbour(peer.address());
        if (name.isEmpty() || name.get().equals(name())) {
            throw new VerbsException(Errno.EHOSTUNREACH, "no other host has the address " + peer.address());
        }
        PortAddress local = new PortAddress(address(), ports.take());
        RawStream stream = add(name.get(), new ConnectionId(local, peer));
        emit(stream.origin(), new HostEvent.Called("tcp_connect to " + peer));
        stream.attach(tcp.connect(local.port(), peer, settings, stream));
        return stream;
    }

    @Override
    public void listen(int port) {
        checkCaller();
        if (listening.contains(port) || !site.run().gateway().listen(port)) {
            throw new VerbsException(Errno.EADDRINUSE, "port " + port + " is in use");
        }
        listening.add(port);
        called(site.origin(), new HostEvent.Called("listen on port " + port));
    }

    @Override
    public Optional<RawConnection> accept() {
        checkCaller();
        return polled(Optional.ofNullable(accepted.poll()));
    }

    @Override
    public RawQp pair(RawQp.Peer peer, int firstPsn) {
        throw new VerbsException(Errno.EOPNOTSUPP, "iWARP connects over TCP");
    }

    @Override
    protected void handle(Bytes frame) {
        tcp.receive(frame);
        ready();
    }

    @Override
    protected void closeEverything() {
        listening.forEach(site.run().gateway()::unlisten);
        listening.clear();
        streams.forEach(RawStream::reset);
    }

    private void onSyn(TcpStack.Syn syn) {
        TcpSegment segment = syn.segment();
        if (!listening.contains(segment.destination().port())) {
            syn.refuse();
            return;
        }
        RawStream stream = add(
                site.port().neighbour(segment.source().address()).orElseThrow(),
                new ConnectionId(segment.source(), segment.destination()));
        stream.onEstablished(() -> accepted.add(stream));
        stream.attach(syn.accept(settings, stream));
    }

    private RawStream add(String peer, ConnectionId id) {
        RawStream stream = new RawStream(this, peer, id);
        streams.add(stream);
        return stream;
    }
}
