package io.qpsim.actors.internal.iwarp.cm;

import io.qpsim.actors.internal.adapter.ListenerActor;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.cpl.OptionWords;
import io.qpsim.actors.internal.iwarp.cpl.Statuses;
import io.qpsim.actors.internal.iwarp.device.EndpointSignal;
import io.qpsim.actors.internal.iwarp.device.ListenerSignal;
import io.qpsim.actors.internal.iwarp.device.Rnic;
import io.qpsim.actors.internal.iwarp.device.TidTable;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.Origin;
import io.qpsim.wire.PortAddress;
import java.util.OptionalInt;

/**
 * iWARP's part of a listener: its stid, and the answer to each SYN. A child holds a reference until its request is
 * whole.
 */
public final class IwarpListener implements ListenerActor.Driver<ListenerSignal> {
    private final Rnic rnic;
    private final ListenerActor<ListenerSignal> actor;
    private final PortAddress local;
    private final Origin origin;
    private int stid;
    private boolean listening = true;

    public IwarpListener(Rnic rnic, ListenerActor<ListenerSignal> actor) {
        this.rnic = rnic;
        this.actor = actor;
        local = actor.local;
        origin = rnic.site.origin();
    }

    @Override
    public void open() {
        actor.tell(rnic.tids, new TidTable.TakeStid(actor.address.signals));
    }

    @Override
    public void close() {
        listening = false;
        rnic.send(actor, origin, new Cpl.CloseListsrvReq(stid, 0));
    }

    @Override
    public void onSignal(ListenerSignal signal) {
        if (signal instanceof ListenerSignal.Stid taken) {
            taken.stid().ifPresentOrElse(this::listen, () -> {
                actor.emit(
                        origin,
                        rnic.exhausted("stid", "stids", rnic.profile.tids().stids()));
                actor.end(Errno.ENOMEM);
            });
        } else if (signal instanceof ListenerSignal.FromAdapter up) {
            onCpl(up.cpl());
        } else {
            ListenerSignal.Requested requested = (ListenerSignal.Requested) signal;
            onRequest(requested.request(), requested.endpoint());
        }
    }

    private void listen(int taken) {
        stid = taken;
        rnic.send(
                actor,
                origin,
                new Cpl.PassOpenReq(
                        stid,
                        local.port(),
                        0,
                        local.address().bits(),
                        0,
                        OptionWords.LISTEN_OPT0H,
                        OptionWords.opt0l(0, receiveWindow()),
                        0,
                        OptionWords.LISTEN_OPT1));
    }

    private void onCpl(Cpl.ToHost cpl) {
        if (cpl instanceof Cpl.PassAcceptReq syn) {
            onSyn(syn);
        } else if (cpl instanceof Cpl.PassOpenRpl reply && reply.status().equals(CplStatus.NONE)) {
            actor.opened();
        } else {
            actor.tell(rnic.tids, new TidTable.FreeStid(stid));
            actor.end(Statuses.errnoOf(
                    cpl instanceof Cpl.PassOpenRpl failed ? failed.status() : ((Cpl.CloseListsrvRpl) cpl).status()));
        }
    }

    /** The backlog plays no part here: it counts only requests that the application has yet to see. */
    private void onSyn(Cpl.PassAcceptReq syn) {
        Cpl.Tuple tuple = syn.tuple();
        OptionalInt l2tIndex = listening ? rnic.l2t.take(tuple.peer().address()) : OptionalInt.empty();
        if (l2tIndex.isEmpty()) {
            if (listening) {
                actor.emit(origin.withConnection(tuple.connection()), rnic.noNextHopEntry());
            }
            rnic.send(
                    actor,
                    origin.withConnection(tuple.connection()),
                    rnic.isT3a()
                            ? new Cpl.PassAcceptRpl(
                                    syn.tid(), 0, 0, tuple.peerIp(), OptionWords.TCAM_BYPASS, Cpl.PassAcceptRpl.REJECT)
                            : new Cpl.TidRelease(syn.tid()));
            return;
        }
        // The driver repeats opt2 in rsvd, to work round a hardware bug.
        Cpl.PassAcceptRpl accept = new Cpl.PassAcceptRpl(
                syn.tid(),
                OptionWords.OPT2,
                OptionWords.OPT2,
                tuple.peerIp(),
                OptionWords.opt0h(rnic.site.port().mtu(), receiveWindow(), l2tIndex.getAsInt()),
                OptionWords.opt0l(syn.tosTid() >>> 24, receiveWindow()));
        IwarpEndpointActor child = IwarpEndpointActor.passive(rnic, tuple, actor.address, accept);
        actor.tell(rnic.tids, new TidTable.Insert(syn.tid(), child.address.signals));
        actor.adopt(child, true);
    }

    private void onRequest(Request request, Recipient<EndpointSignal> endpoint) {
        if (listening && actor.hasRoom()) {
            actor.deliver(request);
        } else {
            actor.emit(
                    origin.withConnection(request.connection()),
                    new Progress.Remark(
                            "a request is dropped: " + (listening ? "the backlog is full" : "its listener is gone")));
            actor.tell(
                    endpoint,
                    new EndpointSignal.RequestDropped(listening ? DeviceProfile.Bug.L3 : DeviceProfile.Bug.L4));
        }
        actor.dropReference();
    }

    private int receiveWindow() {
        return rnic.profile.tcp().receiveWindow();
    }
}
