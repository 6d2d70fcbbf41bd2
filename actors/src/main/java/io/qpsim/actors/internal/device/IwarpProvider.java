package io.qpsim.actors.internal.device;

import io.qpsim.actors.internal.cm.EndpointActor;
import io.qpsim.actors.internal.cm.ListenerActor;
import io.qpsim.actors.internal.cm.Offer;
import io.qpsim.actors.internal.cpl.Cpl;
import io.qpsim.actors.internal.host.Checks;
import io.qpsim.actors.internal.host.EndpointMessage;
import io.qpsim.actors.internal.host.ListenerHandle;
import io.qpsim.actors.internal.host.ListenerMessage;
import io.qpsim.actors.internal.host.PendingCall;
import io.qpsim.actors.internal.host.Provider;
import io.qpsim.actors.internal.host.QpHandle;
import io.qpsim.actors.internal.host.QpMessage;
import io.qpsim.actors.internal.host.QpSetup;
import io.qpsim.actors.internal.qp.QpActor;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.terminate.Terminator;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.tcp.TcpSettings;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.PortAddress;
import java.util.List;

/** iWARP, under the verbs layer. */
public record IwarpProvider(Adapter adapter) implements Provider {
    @Override
    public List<SimActor<?>> deviceActors() {
        return List.of(new Device(adapter), new TidTable(adapter), new Terminator(adapter));
    }

    @Override
    public SimActor<QpMessage> newQp(QpHandle qp, QpSetup setup) {
        return new QpActor(adapter, qp, setup.memory(), setup.accessor(), setup.srq());
    }

    @Override
    public SimActor<EndpointMessage> newEndpoint(
            QpHandle qp, PortAddress local, PortAddress peer, Offer offer, ConnectOptions options, PendingCall call) {
        return EndpointActor.active(adapter, Cpl.Tuple.of(local, peer), qp, offer, call);
    }

    @Override
    public SimActor<ListenerMessage> newListener(
            Address<ListenerMessage> self, ListenerHandle listener, int backlog, PendingCall opened) {
        return new ListenerActor(adapter, self, listener, backlog, opened);
    }

    @Override
    public int roomForPrivateData() {
        return adapter.profile.mpa().maxPrivateData()
                - (adapter.profile.mpa().revision() < 2 ? 0 : MpaFrame.Enhanced.SIZE);
    }

    @Override
    public int pathMtu() {
        return adapter.site.port().mtu() - TcpSettings.IP_AND_TCP_HEADERS;
    }

    @Override
    public void checkPost(WorkRequest work, QpType type, QpState state) {
        if (!(work instanceof SendRequest request)) {
            return;
        }
        Operation operation = request.operation();
        WcOpcode opcode = operation.opcode();
        boolean extension =
                operation.immediate().isPresent() || opcode == WcOpcode.FETCH_ADD || opcode == WcOpcode.COMP_SWAP;
        Checks.require(
                state == QpState.RTS || adapter.profile.rdmap().sendBeforeRts(),
                Errno.EINVAL,
                "the QP is not connected");
        Checks.require(request.destination().isEmpty(), Errno.EINVAL, "iWARP has no UD and no XRC");
        Checks.require(
                adapter.profile.rdmap().extensions() || !extension,
                Errno.EINVAL,
                "this adapter has no atomics or immediate data");
        Checks.require(
                !(operation instanceof Operation.SendWithImm) || request.length() == 0,
                Errno.EINVAL,
                "iWARP has no Send with both a payload and immediate data");
        Checks.require(
                opcode != WcOpcode.RDMA_READ || request.sges().size() <= 1,
                Errno.EINVAL,
                "an iWARP Read has one sink SGE");
    }

    /** An {@code adapter_event} that waits for no packet has been armed. */
    public void raiseArmedEvents() {
        adapter.terminator.tell(new Terminator.EventArmed(), EventId.NONE);
    }
}
