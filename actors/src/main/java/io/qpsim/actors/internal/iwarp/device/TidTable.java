package io.qpsim.actors.internal.iwarp.device;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.cpl.Statuses;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.codes.CplStatus;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.Origin;
import io.qpsim.wire.WireEvent;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The host's table of atids, stids and hwtids. Every message from the adapter finds its actor here. */
public final class TidTable extends SimActor<TidTable.Message> {
    private static final int FIRST_ATID = 0x10000;
    /** The adapter keeps this many hwtids back from active opens. */
    private static final int RESERVED_HWTIDS = 16;

    public sealed interface Message {}

    record FromAdapter(Cpl.ToHost cpl) implements Message {}

    record ArpFailed(int atid) implements Message {}

    public record TakeAtid(Recipient<EndpointSignal> endpoint) implements Message {}

    public record FreeAtid(int atid) implements Message {}

    public record TakeStid(Recipient<ListenerSignal> listener) implements Message {}

    public record FreeStid(int stid) implements Message {}

    public record Insert(int hwtid, Recipient<EndpointSignal> endpoint) implements Message {}

    /** An endpoint has lost its last reference. The answer is the last message that it gets. */
    public record Remove(OptionalInt hwtid, Origin origin, Recipient<EndpointSignal> endpoint) implements Message {}

    private final Rnic rnic;
    private final TidPool<Recipient<EndpointSignal>> atids;
    private final TidPool<Recipient<ListenerSignal>> stids;
    private final Map<Integer, Recipient<EndpointSignal>> hwtids = new HashMap<>();

    public TidTable(Rnic rnic) {
        super(rnic.site, rnic.tids);
        this.rnic = rnic;
        DeviceProfile.Tids sizes = rnic.profile.tids();
        atids = new TidPool<>(FIRST_ATID, sizes.atids());
        stids = new TidPool<>(sizes.hwtids(), sizes.stids());
    }

    @Override
    protected void handle(Message message) {
        if (message instanceof FromAdapter up) {
            route(up.cpl);
        } else if (message instanceof ArpFailed failed) {
            tell(requireNonNull(atids.ownerOf(failed.atid)), new EndpointSignal.ArpFailed());
        } else if (message instanceof TakeAtid take) {
            boolean room = atids.inUse() + hwtids.size() + RESERVED_HWTIDS
                    <= rnic.profile.tids().hwtids();
            OptionalInt atid = room ? atids.take(take.endpoint) : OptionalInt.empty();
            DeviceProfile.Tids sizes = rnic.profile.tids();
            atid.ifPresentOrElse(
                    tid -> held(Progress.Resource.ATID, tid, true),
                    () -> emit(
                            rnic.site.origin(),
                            room
                                    ? rnic.exhausted("atid", "atids", sizes.atids())
                                    : rnic.exhausted("hwtid", "hwtids", sizes.hwtids())));
            tell(take.endpoint, new EndpointSignal.Atid(atid));
        } else if (message instanceof FreeAtid free) {
            atids.free(free.atid);
            held(Progress.Resource.ATID, free.atid, false);
        } else if (message instanceof TakeStid take) {
            OptionalInt stid = stids.take(take.listener);
            stid.ifPresent(tid -> held(Progress.Resource.STID, tid, true));
            tell(take.listener, new ListenerSignal.Stid(stid));
        } else if (message instanceof FreeStid free) {
            stids.free(free.stid);
            held(Progress.Resource.STID, free.stid, false);
        } else if (message instanceof Insert insert) {
            insert(insert.hwtid, insert.endpoint);
        } else if (message instanceof Remove remove) {
            remove.hwtid.ifPresent(hwtid -> remove(hwtid, remove));
            tell(remove.endpoint, new EndpointSignal.Removed());
        }
    }

    private void route(Cpl.ToHost cpl) {
        if (cpl instanceof Cpl.SetTcbRpl reply) {
            if (!reply.status().equals(CplStatus.NONE)) {
                note(
                        rnic.site.origin(),
                        new Progress.Remark("SET_TCB_RPL for hwtid " + reply.tid() + " has status " + reply.status()));
            }
        } else if (cpl instanceof Cpl.PassOpenRpl || cpl instanceof Cpl.CloseListsrvRpl) {
            deliver(stids.ownerOf(cpl.tid()), new ListenerSignal.FromAdapter(cpl), cpl);
        } else if (cpl instanceof Cpl.PassAcceptReq request) {
            deliver(stids.ownerOf(request.stid()), new ListenerSignal.FromAdapter(cpl), cpl);
        } else if (cpl instanceof Cpl.ActOpenRpl reply) {
            deliver(atids.ownerOf(reply.atid()), new EndpointSignal.FromAdapter(cpl), cpl);
        } else {
            if (cpl instanceof Cpl.ActEstablish establish) {
                // Here and not in the endpoint, or the next message for this hwtid could come too soon.
                Optional.ofNullable(atids.ownerOf(establish.atid())).ifPresent(owner -> insert(cpl.tid(), owner));
            }
            deliver(hwtids.get(cpl.tid()), new EndpointSignal.FromAdapter(cpl), cpl);
        }
    }

    private <M> void deliver(@Nullable Recipient<M> owner, M message, Cpl.ToHost cpl) {
        if (owner != null) {
            tell(owner, message);
            return;
        }
        emit(rnic.site.origin(), new WireEvent.Dropped(WireEvent.DropReason.UNKNOWN_TID));
        if (cpl instanceof Cpl.AbortReqRss abort && !Statuses.isNegativeAdvice(abort.status())) {
            rnic.send(
                    this,
                    rnic.site.origin(),
                    new Cpl.AbortRpl(abort.tid(), abort.status().number()));
        }
    }

    private void insert(int hwtid, Recipient<EndpointSignal> endpoint) {
        if (hwtids.put(hwtid, endpoint) == null) {
            held(Progress.Resource.HWTID, hwtid, true);
        }
    }

    /** A T3A may have given the hwtid to a new connection already, and then the slot is that one's. */
    private void remove(int hwtid, Remove remove) {
        if (hwtids.remove(hwtid, remove.endpoint) || !rnic.isT3a()) {
            held(Progress.Resource.HWTID, hwtid, false);
        }
        if (!rnic.isT3a()) {
            rnic.send(this, remove.origin, new Cpl.TidRelease(hwtid));
        }
    }

    private void held(Progress.Resource kind, int tid, boolean taken) {
        note(rnic.site.origin(), new Progress.Held(kind, tid, taken));
    }
}
