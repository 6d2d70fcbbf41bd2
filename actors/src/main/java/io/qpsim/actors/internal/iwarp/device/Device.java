package io.qpsim.actors.internal.iwarp.device;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.cpl.CplCodec;
import io.qpsim.actors.internal.iwarp.cpl.Statuses;
import io.qpsim.actors.internal.runtime.HostTurn;
import io.qpsim.codes.CplStatus;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.streams.internal.port.DeframingStage;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.streams.internal.tcp.TcpStack;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The middle stage of the port. It opens connections and hands out hwtids; each connection is then a {@link Tcb}. */
final class Device extends HostTurn {
    private final Rnic rnic;
    private final Network.Port port;
    private final TcpStack tcp;
    private final Map<Integer, Integer> stidByPort = new HashMap<>();
    private final Map<Integer, Tcb> tcbs = new HashMap<>();
    private final BitSet hwtids = new BitSet();
    private List<DeframingStage.Input<RdmaStream>> inbound = new ArrayList<>(1);

    Device(Rnic rnic) {
        super(rnic.site);
        this.rnic = rnic;
        port = rnic.site.port();
        tcp = new TcpStack(port, this, rnic.site.dice("ISNs"), this::onSyn);
    }

    /** Returns what there is for the deframing stage. */
    List<DeframingStage.Input<RdmaStream>> take(PortInput input, EventId cause) {
        if (!isDead()) {
            causedBy(cause);
            handle(input);
        }
        if (inbound.isEmpty()) {
            return List.of();
        }
        List<DeframingStage.Input<RdmaStream>> train = inbound;
        inbound = new ArrayList<>(1);
        return train;
    }

    @Override
    protected void later(Runnable action) {
        rnic.port.tell(new PortInput.Expired(action), EventId.NONE);
    }

    private void handle(PortInput input) {
        if (input instanceof PortInput.Arrived arrived) {
            tcp.receive(arrived.train());
        } else if (input instanceof PortInput.Framed framed) {
            onTrain(framed.train());
        } else if (input instanceof PortInput.Expired expired) {
            expired.action().run();
        } else if (input instanceof PortInput.Command command) {
            onCommand(command.cpl());
        } else if (input instanceof PortInput.Transmit transmit) {
            tcbOf(transmit.cpl().tid()).ifPresent(tcb -> tcb.onTxData(transmit.cpl(), transmit.content()));
        } else if (input instanceof PortInput.RdmaInit init) {
            tcbOf(init.stream()).ifPresent(tcb -> tcb.onRdmaInit(init.stream()));
        } else if (input instanceof PortInput.EndSeen seen) {
            tcbOf(seen.stream()).ifPresent(Tcb::onEndSeen);
        } else {
            PortInput.TerminateSeen seen = (PortInput.TerminateSeen) input;
            DdpSegment terminate = seen.segment();
            report(
                    seen.stream().origin(),
                    new Cpl.RdmaTerminate(
                            seen.stream().hwtid(), terminate.msn(), (int) terminate.mo(), terminate.payload()));
        }
    }

    /** What one turn has for the deframing stage goes there as one train. */
    void deframe(DeframingStage.Input<RdmaStream> input) {
        inbound.add(input);
    }

    /** Sends a message up, through the TID table. */
    void report(Origin origin, Cpl.ToHost cpl) {
        rnic.tids.tell(new TidTable.FromAdapter(cpl), emit(origin, cpl));
    }

    /** The status of a message that is about to go up: the true one, unless a {@code cpl} fault has another. */
    CplStatus status(Class<? extends Cpl.ToHost> message, CplStatus truth) {
        FaultTable faults = rnic.site.run().faults();
        Optional<CplStatus> forced = faults.isEmpty()
                ? Optional.empty()
                : faults.takeCplStatus(port.origin().host(), CplCodec.nameOf(message));
        forced.ifPresent(status ->
                emit(port.origin(), new WireEvent.Injected(CplCodec.nameOf(message) + " gets status " + status)));
        return forced.orElse(truth);
    }

    /** Aborts come in pairs. */
    void answerAbort(Origin origin, int hwtid, CplStatus truth) {
        for (int i = 0; i < 2; i++) {
            report(origin, new Cpl.AbortRplRss(hwtid, status(Cpl.AbortRplRss.class, truth)));
        }
    }

    void free(int hwtid) {
        Tcb tcb = tcbs.remove(hwtid);
        hwtids.clear(hwtid);
        if (tcb != null) {
            tcb.discard();
        }
    }

    /** A T3A's own freeing. Commands for the old connection may be on their way, so reuse waits until none is. */
    void retire(int hwtid) {
        free(hwtid);
        hwtids.set(hwtid);
        timer(() -> hwtids.clear(hwtid)).startAt(now());
    }

    private void onTrain(FramingStage.Train<RdmaStream, FramingStage.Framed> train) {
        tcbOf(train.stream()).ifPresent(tcb -> tcb.onTrain(train));
        // Not left to the TCB, which may have been freed before its QP let go.
        if (train.then() == FramingStage.Then.DETACHED) {
            deframe(new DeframingStage.Forget<>(train.stream()));
        }
    }

    private void onCommand(Cpl.ToAdapter cpl) {
        if (cpl instanceof Cpl.PassOpenReq open) {
            listen(open);
        } else if (cpl instanceof Cpl.CloseListsrvReq close) {
            unlisten(close.tid());
            report(
                    port.origin(),
                    new Cpl.CloseListsrvRpl(close.tid(), status(Cpl.CloseListsrvRpl.class, CplStatus.NONE)));
        } else if (cpl instanceof Cpl.ActOpenReq open) {
            connect(open);
        } else if (cpl instanceof Cpl.TidRelease) {
            if (!hwtids.get(cpl.tid())) {
                emit(
                        port.origin(),
                        new HostEvent.InvariantBroken(
                                Invariant.FREED_ONCE, "hwtid " + cpl.tid() + " was released twice"));
            }
            free(cpl.tid());
        } else if (tcbs.containsKey(cpl.tid())) {
            requireNonNull(tcbs.get(cpl.tid())).onCommand(cpl);
        } else if (cpl instanceof Cpl.AbortReq) {
            answerAbort(port.origin(), cpl.tid(), CplStatus.ABORT_FAILED);
        } else {
            note(port.origin(), new WireEvent.Dropped(WireEvent.DropReason.UNKNOWN_TID));
        }
    }

    private void listen(Cpl.PassOpenReq open) {
        boolean taken = stidByPort.containsKey(open.localPort());
        CplStatus status = status(Cpl.PassOpenRpl.class, taken ? CplStatus.CONN_EXIST : CplStatus.NONE);
        if (status.equals(CplStatus.NONE) && !rnic.site.run().gateway().listen(open.localPort())) {
            status = CplStatus.CONN_EXIST;
        }
        if (status.equals(CplStatus.NONE)) {
            stidByPort.put(open.localPort(), open.tid());
        }
        report(
                port.origin(),
                new Cpl.PassOpenRpl(open.tid(), new Cpl.Tuple(open.localPort(), 0, open.localIp(), 0), status));
    }

    private void unlisten(int stid) {
        stidByPort.forEach((listened, its) -> {
            if (its == stid) {
                rnic.site.run().gateway().unlisten(listened);
            }
        });
        stidByPort.values().remove(stid);
    }

    private void connect(Cpl.ActOpenReq open) {
        Cpl.Tuple tuple = new Cpl.Tuple(open.localPort(), open.peerPort(), open.localIp(), open.peerIp());
        Origin origin = port.origin().withConnection(tuple.connection());
        int hwtid = hwtids.nextClearBit(0);
        CplStatus truth = hwtid >= rnic.profile.tids().hwtids()
                ? CplStatus.TCAM_FULL
                : tcp.isInUse(open.localPort(), tuple.peer()) ? CplStatus.CONN_EXIST : CplStatus.NONE;
        if (truth.equals(CplStatus.TCAM_FULL)) {
            emit(origin, rnic.exhausted("hwtid", "hwtids", rnic.profile.tids().hwtids()));
        }
        // An open that succeeds has no ACT_OPEN_RPL, so a fault on that message makes the open fail.
        CplStatus status = status(Cpl.ActOpenRpl.class, truth);
        if (!status.equals(CplStatus.NONE)) {
            failOpen(origin, hwtid, tuple, open.tid(), status);
        } else if (!port.hasNeighbour(tuple.peer().address())) {
            timer(() -> rnic.tids.tell(
                            new TidTable.ArpFailed(open.tid()),
                            emit(
                                    origin,
                                    new HostEvent.ConnectionFailed("no host answers ARP for "
                                            + tuple.peer().address()))))
                    .startAt(now() + Network.ARP_TIMEOUT_NANOS);
        } else {
            add(hwtid, tuple, open.tid()).connect(tcp, open);
        }
    }

    /** After a failed open, later chips keep the hwtid until TID_RELEASE, if the status has one. */
    void failOpen(Origin origin, int hwtid, Cpl.Tuple tuple, int atid, CplStatus status) {
        free(hwtid);
        hwtids.set(hwtid, Statuses.hasTid(status) && !rnic.isT3a());
        report(origin, new Cpl.ActOpenRpl(Statuses.hasTid(status) ? hwtid : 0, tuple, atid, status));
    }

    private void onSyn(TcpStack.Syn syn) {
        Integer stid = stidByPort.get(syn.segment().destination().port());
        int hwtid = hwtids.nextClearBit(0);
        if (stid == null || hwtid >= rnic.profile.tids().hwtids()) {
            ConnectionId refused =
                    new ConnectionId(syn.segment().destination(), syn.segment().source());
            emit(
                    rnic.site.origin().withConnection(refused),
                    stid == null
                            ? new HostEvent.Faulted("no listener has the SYN's port", List.of())
                            : rnic.exhausted(
                                    "hwtid", "hwtids", rnic.profile.tids().hwtids()));
            syn.refuse();
        } else {
            add(hwtid, Cpl.Tuple.of(syn.segment().destination(), syn.segment().source()), stid)
                    .offer(syn);
        }
    }

    private Tcb add(int hwtid, Cpl.Tuple tuple, int openerTid) {
        Tcb tcb = new Tcb(this, rnic, hwtid, tuple, openerTid);
        hwtids.set(hwtid);
        tcbs.put(hwtid, tcb);
        return tcb;
    }

    private Optional<Tcb> tcbOf(int hwtid) {
        return Optional.ofNullable(tcbs.get(hwtid));
    }

    /** On a T3A the hwtid may be another connection's by now. */
    private Optional<Tcb> tcbOf(RdmaStream stream) {
        return tcbOf(stream.hwtid()).filter(tcb -> tcb.carries(stream));
    }
}
