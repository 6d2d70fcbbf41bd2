package io.qpsim.actors.internal.iwarp;

import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.ListenerActor;
import io.qpsim.actors.internal.adapter.ListenerCommand;
import io.qpsim.actors.internal.adapter.Provider;
import io.qpsim.actors.internal.adapter.ProviderActor;
import io.qpsim.actors.internal.adapter.QpActor;
import io.qpsim.actors.internal.adapter.QpCommand;
import io.qpsim.actors.internal.adapter.QpSetup;
import io.qpsim.actors.internal.adapter.Terminator;
import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.actors.internal.iwarp.cm.IwarpEndpointActor;
import io.qpsim.actors.internal.iwarp.cm.IwarpListener;
import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.device.IwarpQpDriver;
import io.qpsim.actors.internal.iwarp.device.ListenerSignal;
import io.qpsim.actors.internal.iwarp.device.QpSignal;
import io.qpsim.actors.internal.iwarp.device.Rnic;
import io.qpsim.actors.internal.iwarp.device.TerminateDriver;
import io.qpsim.actors.internal.iwarp.device.TidTable;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.port.Addresses;
import io.qpsim.streams.internal.tcp.TcpSettings;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.PortAddress;
import java.util.List;

/** iWARP, under the verbs layer. */
public record IwarpProvider(Rnic rnic) implements Provider {
    @Override
    public List<SimActor<?>> deviceActors() {
        return List.of(
                new TidTable(rnic),
                new Terminator<>(rnic.site, rnic.terminator, actor -> new TerminateDriver(rnic, actor)));
    }

    @Override
    public ProviderActor<QpCommand, ?> newQp(QpSetup setup) {
        return new QpActor<QpSignal>(rnic.site, setup, actor -> new IwarpQpDriver(rnic, actor));
    }

    @Override
    public ProviderActor<EndpointCommand, ?> newEndpoint(
            PortSpace space, PortAddress local, PortAddress peer, EndpointCommand.Open open) {
        return IwarpEndpointActor.active(rnic, Cpl.Tuple.of(local, peer), open);
    }

    @Override
    public ProviderActor<ListenerCommand, ?> newListener(ListenerActor.Setup setup) {
        return new ListenerActor<ListenerSignal>(rnic.site, setup, actor -> new IwarpListener(rnic, actor));
    }

    @Override
    public boolean has(Feature feature) {
        return switch (feature) {
            case QUIESCING, CPL, INVALIDATING_ANY_REGION -> true;
            case UNRELIABLE_SERVICES, XRC, IPV6, PAIRING -> false;
        };
    }

    @Override
    public QpState firstState(QpOptions options) {
        return QpState.INIT;
    }

    /** As on cxgb3 and nes. */
    @Override
    public boolean takesWorkAfterTheEnd() {
        return false;
    }

    @Override
    public void checkModify(QpState state, QpAttributes changes, boolean isEmpty) {
        boolean revives = state == QpState.ERR
                && changes.state()
                        .filter(target -> target.compareTo(QpState.INIT) <= 0)
                        .isPresent();
        Checks.require(
                !revives || isEmpty, Errno.EINVAL, "the QP leaves ERR only when its completions have been polled");
    }

    @Override
    public void checkConnect(PortAddress peer) {
        Checks.require(
                rnic.profile.cm().loopback()
                        || rnic.site.run().isLive()
                        || !peer.address().equals(rnic.site.port().address()),
                Errno.ENOSYS,
                "the adapter cannot connect to its own address");
    }

    @Override
    public boolean movesConnectedQps() {
        return true;
    }

    @Override
    public Addresses addresses() {
        return new Addresses(rnic.site.port(), false);
    }

    @Override
    public int roomForPrivateData(QpType type) {
        return rnic.profile.mpa().maxPrivateData() - (rnic.profile.mpa().revision() < 2 ? 0 : MpaFrame.Enhanced.SIZE);
    }

    @Override
    public int pathMtu() {
        return rnic.site.port().mtu() - TcpSettings.IP_AND_TCP_HEADERS;
    }

    @Override
    public void checkPost(WorkRequest work, QpType type, QpState state) {
        if (!(work instanceof SendRequest request)) {
            return;
        }
        Operation operation = request.operation();
        WorkOpcode opcode = WorkOpcode.of(operation);
        boolean extension = switch (opcode) {
            case SEND_WITH_IMM, RDMA_WRITE_WITH_IMM, FETCH_ADD, CMP_SWAP -> true;
            case SEND, SEND_WITH_INV, RDMA_WRITE, RDMA_READ, BIND_MW, LOCAL_INV -> false;
        };
        Checks.require(
                state == QpState.RTS || rnic.profile.rdmap().sendBeforeRts(), Errno.EINVAL, "the QP is not connected");
        Checks.require(request.destination().isEmpty(), Errno.EINVAL, "iWARP has no UD and no XRC");
        Checks.require(
                rnic.profile.rdmap().extensions() || !extension,
                Errno.EINVAL,
                "this adapter has no atomics or immediate data");
        Checks.require(
                !(operation instanceof Operation.SendWithImm) || request.length() == 0,
                Errno.EINVAL,
                "iWARP has no Send with both a payload and immediate data");
        Checks.require(
                opcode != WorkOpcode.RDMA_READ || request.sges().size() <= 1,
                Errno.EINVAL,
                "an iWARP Read has one sink SGE");
    }

    @Override
    public void onEventArmed() {
        rnic.terminator.signals.tell(new TerminateDriver.EventArmed(), EventId.NONE);
    }
}
