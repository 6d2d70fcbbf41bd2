package io.qpsim.actors.internal.raw;

import io.qpsim.actors.internal.host.NodeActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.RawHost;
import io.qpsim.verbs.RawQp;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import io.qpsim.wire.WireEvent;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A raw host on InfiniBand or RoCE. Its messages are the frames that reach its port. */
public final class IbRawActor extends NodeActor<Bytes> implements RawHost {
    private static final int FIRST_QPN = 0x11;

    final IbPort port;
    private final Map<Integer, RawStandIn> standIns = new HashMap<>();
    private final Map<Ipv4Address, RawStandIn> latestWith = new HashMap<>();
    private final ArrayDeque<RawConnection> unasked = new ArrayDeque<>();

    public IbRawActor(Site site, Transport transport) {
        super(site);
        port = new IbPort(site.port(), transport == Transport.IB);
        site.port().receiveWith(self());
        site.port().markRaw();
        site.run().unchecked().add(site.origin().host());
    }

    @Override
    public RawConnection connect(PortAddress peer) {
        throw new VerbsException(Errno.EOPNOTSUPP, "only iWARP has TCP; use pair");
    }

    @Override
    public void listen(int tcpPort) {
        throw new VerbsException(Errno.EOPNOTSUPP, "only iWARP has TCP; use pair");
    }

    @Override
    public Optional<RawConnection> accept() {
        checkCaller();
        return polled(Optional.ofNullable(unasked.poll()));
    }

    @Override
    public RawQp pair(RawQp.Peer peer, int firstPsn) {
        checkCaller();
        return add(peer, firstPsn);
    }

    @Override
    protected void handle(Bytes frame) {
        IbPort.Arrival arrival = port.check(frame, cause());
        if (arrival instanceof IbPort.Incoming incoming) {
            standInFor(incoming).onPacket(incoming.packet());
            ready();
        } else {
            note(site.origin(), new WireEvent.Dropped(WireEvent.DropReason.BAD_FRAME));
        }
    }

    @Override
    protected void closeEverything() {}

    /** A packet for a QP that we do not have, such as QP 1, goes to the latest stand-in that faces its sender. */
    private RawStandIn standInFor(IbPort.Incoming incoming) {
        RawStandIn standIn =
                standIns.getOrDefault(incoming.packet().getInt(IbField.DEST_QP), latestWith.get(incoming.from()));
        if (standIn == null) {
            int sender =
                    incoming.packet().has(IbField.SRC_QP) ? incoming.packet().getInt(IbField.SRC_QP) : 0;
            standIn = add(new RawQp.Peer(new QpAddress(incoming.from(), sender), QpType.UD, 0, port.pathMtu(), 0), 0);
            unasked.add(standIn);
        }
        return standIn;
    }

    private RawStandIn add(RawQp.Peer peer, int firstPsn) {
        String name = site.port()
                .neighbour(peer.address().host())
                .orElseThrow(() -> new VerbsException(
                        Errno.EHOSTUNREACH,
                        "no host has the address " + peer.address().host()));
        RawStandIn standIn =
                new RawStandIn(this, new QpAddress(address(), FIRST_QPN + standIns.size()), name, peer, firstPsn);
        standIns.put(standIn.address().qpn(), standIn);
        latestWith.put(peer.address().host(), standIn);
        site.run()
                .gateway()
                .describe(
                        standIn.address().qpn(),
                        standIn.id(),
                        QpAttributes.NONE
                                .with(QpAttribute.SQ_PSN, firstPsn & IbPacket.PSN_MASK)
                                .with(QpAttribute.RQ_PSN, peer.firstPsn() & IbPacket.PSN_MASK));
        return standIn;
    }
}
