package io.qpsim.actors.internal.ib.cm;

import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.ListenerActor;
import io.qpsim.actors.internal.adapter.ProviderAddress;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.actors.internal.ib.device.Hca;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.Ipv4Address;

/** InfiniBand's part of a listener: its service id, and the REQs for it. */
public record IbListener(Hca hca, Recipient<CmTable.Message> cm, ListenerActor<Signal> actor)
        implements ListenerActor.Driver<IbListener.Signal> {
    public sealed interface Signal {}

    record Bound(boolean success) implements Signal {}

    record Unbound() implements Signal {}

    record Requested(
            Ipv4Address peer,
            CmMessage request,
            ProviderAddress<EndpointCommand, IbEndpointActor.Signal> endpoint,
            CmTable.Identity identity)
            implements Signal {}

    @Override
    public void open() {
        actor.tell(cm, new CmTable.Listen(serviceId(), actor.address.signals));
    }

    @Override
    public void close() {
        actor.tell(cm, new CmTable.Unlisten(serviceId(), actor.address.signals));
    }

    @Override
    public void onSignal(Signal signal) {
        if (signal instanceof Requested requested) {
            onRequest(requested);
        } else if (signal instanceof Bound bound && bound.success) {
            actor.opened();
        } else {
            actor.end(signal instanceof Bound ? Errno.EADDRINUSE : Errno.SUCCESS);
        }
    }

    /** As in Linux, a request beyond the backlog gets no answer, so that the peer tries again. */
    private void onRequest(Requested requested) {
        if (!actor.hasRoom()) {
            actor.note(hca.site.origin(), new Progress.Remark("a request is dropped: the backlog is full"));
            actor.tell(cm, new CmTable.Forget(requested.identity.id()));
            return;
        }
        IbEndpointActor child = IbEndpointActor.passive(hca, cm, actor.address.commands, requested);
        CmMessage request = requested.request;
        boolean sidr = request.kind().isSidr();
        QpAttributes said =
                sidr ? QpAttributes.NONE : CmMessages.attributes(request, request, requested.identity.startingPsn());
        actor.adopt(child, false);
        actor.deliver(new Request(
                requested.endpoint.commands,
                IbEndpointActor.connectionOf(request, requested.peer, actor.local.address()),
                CmMessages.shown(request),
                (sidr ? CmMessage.Kind.SIDR_REP : CmMessage.Kind.REP).roomForPrivateData(),
                (sidr ? CmMessage.Kind.SIDR_REP : CmMessage.Kind.REJ).roomForPrivateData(),
                type -> CmMessages.fits(request, type),
                said.withPath(CmMessages.pathOf(request, hca.port.addresses(), requested.peer)),
                child::isOver));
    }

    private long serviceId() {
        return CmMessages.serviceId(actor.space, actor.local.port());
    }
}
