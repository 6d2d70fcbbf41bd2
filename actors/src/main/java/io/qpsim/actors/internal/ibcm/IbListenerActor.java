package io.qpsim.actors.internal.ibcm;

import io.qpsim.actors.internal.cm.Request;
import io.qpsim.actors.internal.host.EndpointMessage;
import io.qpsim.actors.internal.host.ListenerHandle;
import io.qpsim.actors.internal.host.ListenerMessage;
import io.qpsim.actors.internal.host.PendingCall;
import io.qpsim.actors.internal.host.Upcall;
import io.qpsim.actors.internal.ib.Hca;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.trace.Progress;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.wire.Ipv4Address;

/** One listening port and its backlog. It is the parent of its endpoints, and so outlives them. */
public final class IbListenerActor extends SimActor<ListenerMessage> {
    record Bound(boolean success) implements ListenerMessage {}

    record Unbound() implements ListenerMessage {}

    record Requested(Ipv4Address peer, CmMessage request, Address<EndpointMessage> endpoint, CmTable.Identity identity)
            implements ListenerMessage {}

    record ChildFreed() implements ListenerMessage {}

    private final Hca hca;
    private final ListenerHandle handle;
    private PendingCall call;
    private int room;
    private int children;
    private boolean ended;

    public IbListenerActor(
            Hca hca, Address<ListenerMessage> self, ListenerHandle handle, int backlog, PendingCall opened) {
        super(hca.site, self);
        this.hca = hca;
        this.handle = handle;
        room = backlog;
        call = opened;
    }

    @Override
    protected void start() {
        note(hca.site.origin(), new Progress.Held(Progress.Resource.LISTENER, handle, true));
        tell(hca.cm, new CmTable.Listen(handle.address().port(), self()));
    }

    @Override
    protected void handle(ListenerMessage message) {
        if (message instanceof Bound bound) {
            if (bound.success) {
                tell(hca.host, new Upcall.Returned(call, Errno.SUCCESS));
            } else {
                end(Errno.EADDRINUSE);
            }
        } else if (message instanceof Requested requested) {
            onRequest(requested);
        } else if (message instanceof ListenerMessage.Delivered) {
            room++;
        } else if (message instanceof ChildFreed) {
            children--;
        } else if (message instanceof ListenerMessage.Close close) {
            call = close.call();
            tell(hca.cm, new CmTable.Unlisten(handle.address().port(), self()));
        } else if (message instanceof Unbound) {
            end(Errno.SUCCESS);
        }
        if (ended && children == 0) {
            stop();
        }
    }

    /** As in Linux, a request beyond the backlog gets no answer, so that the peer tries again. */
    private void onRequest(Requested requested) {
        if (room == 0) {
            note(hca.site.origin(), new Progress.Remark("a request is dropped: the backlog is full"));
            tell(hca.cm, new CmTable.Forget(requested.identity.id()));
            return;
        }
        room--;
        children++;
        spawn(IbEndpointActor.passive(hca, self(), requested));
        tell(
                hca.host,
                new Upcall.ConnectRequested(
                        handle,
                        new Request(
                                requested.endpoint,
                                IbEndpointActor.connectionOf(
                                        requested.request,
                                        requested.peer,
                                        handle.address().address()),
                                CmMessages.shown(requested.request),
                                CmMessage.Kind.REP.roomForPrivateData(),
                                CmMessage.Kind.REJ.roomForPrivateData(),
                                type -> CmMessages.fits(requested.request, type))));
    }

    private void end(Errno result) {
        ended = true;
        note(hca.site.origin(), new Progress.Held(Progress.Resource.LISTENER, handle, false));
        tell(hca.host, new Upcall.Returned(call, result));
    }
}
