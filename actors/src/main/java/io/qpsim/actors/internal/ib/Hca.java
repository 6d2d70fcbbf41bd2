package io.qpsim.actors.internal.ib;

import io.qpsim.actors.internal.cm.Offer;
import io.qpsim.actors.internal.host.Checks;
import io.qpsim.actors.internal.host.EndpointMessage;
import io.qpsim.actors.internal.host.ListenerHandle;
import io.qpsim.actors.internal.host.ListenerMessage;
import io.qpsim.actors.internal.host.PendingCall;
import io.qpsim.actors.internal.host.Provider;
import io.qpsim.actors.internal.host.QpHandle;
import io.qpsim.actors.internal.host.QpMessage;
import io.qpsim.actors.internal.host.QpSetup;
import io.qpsim.actors.internal.host.Upcall;
import io.qpsim.actors.internal.ibcm.CmTable;
import io.qpsim.actors.internal.ibcm.IbEndpointActor;
import io.qpsim.actors.internal.ibcm.IbListenerActor;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.streams.internal.port.PacketPipeline;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Destination;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.PortAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of one InfiniBand or RoCE host that its actors all know, and the provider that makes those actors. */
public final class Hca implements Provider {
    public final Site site;
    public final IbPort port;
    public final Address<Upcall> host;
    public final Address<CmTable.Message> cm = new Address<>();
    final Address<IbDevice.Message> device = new Address<>();
    final Address<IbTerminator.Message> terminator = new Address<>();
    private final List<PacketPipeline.Train> early = new ArrayList<>(0);
    private @Nullable PacketPipeline pipeline;

    public Hca(Site site, Transport transport, Address<Upcall> host) {
        this.site = site;
        this.host = host;
        port = new IbPort(site.port(), transport == Transport.IB);
    }

    /** An application may send before the device has had its first turn, and then the train waits for it. */
    public synchronized void send(PacketPipeline.Train train) {
        if (pipeline != null) {
            pipeline.send(train);
        } else {
            early.add(train);
        }
    }

    synchronized void start(PacketPipeline started) {
        pipeline = started;
        early.forEach(started::send);
        early.clear();
    }

    @Override
    public List<SimActor<?>> deviceActors() {
        return List.of(new IbDevice(this), new CmTable(this), new IbTerminator(this));
    }

    @Override
    public SimActor<QpMessage> newQp(QpHandle qp, QpSetup setup) {
        return new IbQpActor(this, qp, setup);
    }

    @Override
    public SimActor<EndpointMessage> newEndpoint(
            QpHandle qp, PortAddress local, PortAddress peer, Offer offer, ConnectOptions options, PendingCall call) {
        return IbEndpointActor.active(this, qp, local, peer, offer, options, call);
    }

    @Override
    public SimActor<ListenerMessage> newListener(
            Address<ListenerMessage> self, ListenerHandle listener, int backlog, PendingCall opened) {
        return new IbListenerActor(this, self, listener, backlog, opened);
    }

    @Override
    public int roomForPrivateData() {
        return CmMessage.Kind.REQ.roomForPrivateData() - CmMessage.RDMA_CM_HEADER;
    }

    @Override
    public int pathMtu() {
        return port.pathMtu();
    }

    @Override
    public void checkPost(WorkRequest work, QpType type, QpState state) {
        if (!(work instanceof SendRequest request)) {
            Checks.require(
                    type != QpType.XRC_SEND && type != QpType.XRC_RECV, Errno.EINVAL, "an XRC QP has no receive queue");
            Checks.require(state != QpState.RESET, Errno.EINVAL, "the QP is in RESET");
            return;
        }
        Checks.require(type != QpType.XRC_RECV, Errno.EINVAL, "an XRC target has no send queue");
        if (state.compareTo(QpState.RTS) < 0) {
            throw new VerbsException(Errno.EINVAL, "the QP is in " + state);
        }
        Destination destination = request.destination().orElse(null);
        if (!request.operation().isLocal()) {
            Checks.require(
                    (type == QpType.UD) == (destination instanceof Destination.Datagram),
                    Errno.EINVAL,
                    "a request on a UD QP, and on no other, names the QP that it goes to");
            Checks.require(
                    (type == QpType.XRC_SEND) == (destination instanceof Destination.XrcSrq),
                    Errno.EINVAL,
                    "a request on an XRC QP, and on no other, names an SRQ");
        }
        Checks.require(
                request.operation().immediate().orElse(0) >>> 32 == 0, Errno.EINVAL, "immediate data has 32 bits");
        boolean masked = (request.operation() instanceof Operation.FetchAdd add && add.mask() != 0)
                || (request.operation() instanceof Operation.CmpSwap swap
                        && (swap.compareMask() & swap.swapMask()) != -1);
        Checks.require(!masked, Errno.EINVAL, "only iWARP has masked atomics");
    }
}
