package io.qpsim.actors.internal.cm;

import io.qpsim.actors.internal.cpl.Cpl;
import io.qpsim.actors.internal.cpl.OptionWords;
import io.qpsim.actors.internal.cpl.Statuses;
import io.qpsim.actors.internal.device.Adapter;
import io.qpsim.actors.internal.device.TidTable;
import io.qpsim.actors.internal.host.ListenerHandle;
import io.qpsim.actors.internal.host.ListenerMessage;
import io.qpsim.actors.internal.host.PendingCall;
import io.qpsim.actors.internal.host.Upcall;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.trace.Progress;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.trace.Origin;
import io.qpsim.wire.PortAddress;
import java.util.OptionalInt;

/**
 * One listening port: its stid, its backlog, and the answer to each SYN. It is the parent of its endpoints, and so
 * outlives them.
 */
public final class ListenerActor extends SimActor<ListenerMessage> {

    public record Stid(OptionalInt stid) implements ListenerMessage {}

    public record FromAdapter(Cpl.ToHost cpl) implements ListenerMessage {}

    record Requested(Request request) implements ListenerMessage {}

    record ChildFreed(boolean dropsReference) implements ListenerMessage {}

    private final Adapter adapter;
    private final ListenerHandle handle;
    private final PortAddress local;
    private final Origin origin;
    private PendingCall call;
    private int stid;
    private int room;
    private boolean listening = true;
    /** Its own, until its stid is freed, and one for each child whose request is not yet whole. */
    private int references = 1;

    private int children;

    public ListenerActor(
            Adapter adapter, Address<ListenerMessage> self, ListenerHandle handle, int backlog, PendingCall opened) {
        super(adapter.site, self);
        this.adapter = adapter;
        this.handle = handle;
        local = handle.address();
        origin = adapter.site.origin();
        room = backlog;
        call = opened;
    }

    @Override
    protected void start() {
        note(origin, new Progress.Held(Progress.Resource.LISTENER, handle, true));
        tell(adapter.tids, new TidTable.TakeStid(self()));
    }

    @Override
    protected void handle(ListenerMessage message) {
        if (message instanceof Stid taken) {
            taken.stid.ifPresentOrElse(this::open, () -> {
                emit(
                        origin,
                        adapter.exhausted(
                                "stid", "stids", adapter.profile.tids().stids()));
                end(Errno.ENOMEM);
            });
        } else if (message instanceof FromAdapter up) {
            onCpl(up.cpl);
        } else if (message instanceof Requested requested) {
            onRequest(requested.request);
        } else if (message instanceof ListenerMessage.Delivered) {
            room++;
        } else if (message instanceof ChildFreed freed) {
            children--;
            if (freed.dropsReference) {
                dropReference();
            }
        } else if (message instanceof ListenerMessage.Close close) {
            listening = false;
            call = close.call();
            adapter.send(this, origin, new Cpl.CloseListsrvReq(stid, 0));
        }
        if (references == 0 && children == 0) {
            stop();
        }
    }

    private void open(int taken) {
        stid = taken;
        adapter.send(
                this,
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
            tell(adapter.host, new Upcall.Returned(call, Errno.SUCCESS));
        } else {
            tell(adapter.tids, new TidTable.FreeStid(stid));
            end(Statuses.errnoOf(
                    cpl instanceof Cpl.PassOpenRpl failed ? failed.status() : ((Cpl.CloseListsrvRpl) cpl).status()));
        }
    }

    /** The backlog plays no part here: it counts only requests that the application has yet to see. */
    private void onSyn(Cpl.PassAcceptReq syn) {
        Cpl.Tuple tuple = syn.tuple();
        OptionalInt l2tIndex = listening ? adapter.l2t.take(tuple.peer().address()) : OptionalInt.empty();
        if (l2tIndex.isEmpty()) {
            if (listening) {
                emit(origin.withConnection(tuple.connection()), adapter.noNextHopEntry());
            }
            adapter.send(
                    this,
                    origin.withConnection(tuple.connection()),
                    adapter.isT3a()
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
                OptionWords.opt0h(adapter.site.port().mtu(), receiveWindow(), l2tIndex.getAsInt()),
                OptionWords.opt0l(syn.tosTid() >>> 24, receiveWindow()));
        EndpointActor child = EndpointActor.passive(adapter, tuple, self(), accept);
        references++;
        children++;
        tell(adapter.tids, new TidTable.Insert(syn.tid(), child.self()));
        spawn(child);
    }

    private void onRequest(Request request) {
        if (listening && room > 0) {
            room--;
            tell(adapter.host, new Upcall.ConnectRequested(handle, request));
        } else {
            emit(
                    origin.withConnection(request.connection()),
                    new Progress.Remark(
                            "a request is dropped: " + (listening ? "the backlog is full" : "its listener is gone")));
            tell(
                    request.endpoint(),
                    new EndpointActor.RequestDropped(listening ? DeviceProfile.Bug.L3 : DeviceProfile.Bug.L4));
        }
        dropReference();
    }

    private void end(Errno result) {
        tell(adapter.host, new Upcall.Returned(call, result));
        dropReference();
    }

    private void dropReference() {
        if (--references == 0) {
            note(origin, new Progress.Held(Progress.Resource.LISTENER, handle, false));
        }
    }

    private int receiveWindow() {
        return adapter.profile.tcp().receiveWindow();
    }
}
