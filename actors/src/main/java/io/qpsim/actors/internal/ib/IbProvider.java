package io.qpsim.actors.internal.ib;

import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.ListenerActor;
import io.qpsim.actors.internal.adapter.ListenerCommand;
import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.adapter.ProviderActor;
import io.qpsim.actors.internal.adapter.QpActor;
import io.qpsim.actors.internal.adapter.QpCommand;
import io.qpsim.actors.internal.adapter.QpSetup;
import io.qpsim.actors.internal.adapter.Terminator;
import io.qpsim.actors.internal.ib.cm.CmTable;
import io.qpsim.actors.internal.ib.cm.IbEndpointActor;
import io.qpsim.actors.internal.ib.cm.IbListener;
import io.qpsim.actors.internal.ib.device.Hca;
import io.qpsim.actors.internal.ib.device.IbQpDriver;
import io.qpsim.actors.internal.ib.device.IbQpSignal;
import io.qpsim.actors.internal.ib.device.NakDriver;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.IpCmHeader;
import io.qpsim.streams.internal.port.Addresses;
import io.qpsim.verbs.Destination;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Gid;
import io.qpsim.wire.PortAddress;
import java.util.List;

/** InfiniBand and RoCE, under the verbs layer. */
public final class IbProvider implements Provider {
    private final Address<CmTable.Message> cm = new Address<>();
    private final Hca hca;

    public IbProvider(Site site, DeviceProfile profile, Transport transport) {
        hca = new Hca(site, profile, transport, cm.via(CmTable.Arrived::new));
    }

    @Override
    public List<SimActor<?>> deviceActors() {
        return List.of(
                new CmTable(hca, cm), new Terminator<>(hca.site, hca.terminator, actor -> new NakDriver(hca, actor)));
    }

    @Override
    public ProviderActor<QpCommand, ?> newQp(QpSetup setup) {
        return new QpActor<IbQpSignal>(hca.site, setup, actor -> new IbQpDriver(hca, actor));
    }

    @Override
    public ProviderActor<EndpointCommand, ?> newEndpoint(
            PortSpace space, PortAddress local, PortAddress peer, EndpointCommand.Open open) {
        return IbEndpointActor.active(hca, cm, space, local, peer, open);
    }

    @Override
    public ProviderActor<ListenerCommand, ?> newListener(ListenerActor.Setup setup) {
        return new ListenerActor<IbListener.Signal>(hca.site, setup, actor -> new IbListener(hca, cm, actor));
    }

    @Override
    public boolean has(Feature feature) {
        return switch (feature) {
            case UNRELIABLE_SERVICES, PAIRING -> true;
            case XRC -> hca.profile.ib().xrc();
            case IPV6 -> !hca.site.run().isLive();
            case QUIESCING, CPL, INVALIDATING_ANY_REGION -> false;
        };
    }

    @Override
    public QpState firstState(QpOptions options) {
        return options.startsInReset() ? QpState.RESET : QpState.INIT;
    }

    @Override
    public boolean takesWorkAfterTheEnd() {
        return true;
    }

    /** The QP itself checks a move, against the state that it is in by then. */
    @Override
    public void checkModify(QpState state, QpAttributes changes, boolean isEmpty) {}

    @Override
    public void checkConnect(PortAddress peer) {}

    @Override
    public boolean movesConnectedQps() {
        return false;
    }

    @Override
    public Addresses addresses() {
        return hca.port.addresses();
    }

    @Override
    public void setAttached(int qpn, Gid group, boolean attached) {
        hca.groups.set(qpn, group, attached);
    }

    @Override
    public int roomForPrivateData(QpType type) {
        return (type == QpType.UD ? CmMessage.Kind.SIDR_REQ : CmMessage.Kind.REQ).roomForPrivateData()
                - IpCmHeader.SIZE;
    }

    @Override
    public int pathMtu() {
        return hca.port.pathMtu();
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
        if (state.compareTo(QpState.RTS) < 0 && !hca.profile.ib().sendBeforeRts()) {
            throw new VerbsException(Errno.EINVAL, "the QP is in " + state);
        }
        Destination destination = request.destination().orElse(null);
        if (!request.operation().isLocal()) {
            Checks.require(
                    (type == QpType.UD)
                            == (destination instanceof Destination.Datagram
                                    || destination instanceof Destination.OnPath),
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
        if (hca.profile.ib().checksAtomics()
                && (request.operation() instanceof Operation.FetchAdd
                        || request.operation() instanceof Operation.CmpSwap)) {
            Checks.require(
                    request.length() >= Long.BYTES
                            && request.operation().target().orElseThrow().address() % Long.BYTES == 0,
                    Errno.EINVAL,
                    "an atomic needs 8 bytes, at a remote address that is a multiple of 8");
        }
    }
}
