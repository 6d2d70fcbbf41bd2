package io.qpsim.actors.internal.device;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.cpl.Cpl;
import io.qpsim.actors.internal.cpl.CplCodec;
import io.qpsim.actors.internal.cpl.Statuses;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.codes.CplStatus;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.streams.internal.network.Frame;
import io.qpsim.streams.internal.network.Network;
import io.qpsim.streams.internal.port.DeframingStage;
import io.qpsim.streams.internal.port.FramingPipeline;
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

/** The adapter's actor. It opens connections and hands out hwtids; each connection is then a {@link Tcb}. */
public final class Device extends SimActor<Device.Message> {
    public sealed interface Message {}

    record Arrived(List<Frame> train) implements Message {}

    public record Command(Cpl.ToAdapter cpl) implements Message {}

    /** TX_DATA, with what patterns need to know of its bytes. */
    public record Transmit(Cpl.TxData cpl, Content content) implements Message {}

    /** From here on the connection's bytes go through the framing pipeline. */
    public record RdmaInit(RdmaStream stream) implements Message {}

    record Framed(FramingStage.Train<RdmaStream, FramingStage.Framed> train) implements Message {}

    /** The QP has dealt with the FIN or the timeout that it was shown. */
    public record EndSeen(RdmaStream stream) implements Message {}

    public record TerminateSeen(RdmaStream stream, DdpSegment segment) implements Message {}

    private final Adapter adapter;
    private final Network.Port port;
    private final TcpStack tcp;
    private final Map<Integer, Integer> stidByPort = new HashMap<>();
    private final Map<Integer, Tcb> tcbs = new HashMap<>();
    private final BitSet hwtids = new BitSet();
    private List<DeframingStage.Input<RdmaStream>> inbound = new ArrayList<>(1);

    public Device(Adapter adapter) {
        super(adapter.site, adapter.device);
        this.adapter = adapter;
        port = adapter.site.port();
        tcp = new TcpStack(port, this, adapter.site.dice("ISNs"), this::onSyn);
        port.receiveTrainsWith(train -> adapter.device.tell(new Arrived(train), EventId.NONE));
    }

    @Override
    protected void start() {
        adapter.start(new FramingPipeline<>(materializer(), new PipelineOutlets(adapter)));
    }

    @Override
    protected void handle(Message message) {
        if (message instanceof Arrived arrived) {
            tcp.receive(arrived.train);
        } else if (message instanceof Framed framed) {
            onTrain(framed.train);
        } else if (message instanceof Command command) {
            onCommand(command.cpl);
        } else if (message instanceof Transmit transmit) {
            tcbOf(transmit.cpl.tid()).ifPresent(tcb -> tcb.onTxData(transmit.cpl, transmit.content));
        } else if (message instanceof RdmaInit init) {
            tcbOf(init.stream).ifPresent(tcb -> tcb.onRdmaInit(init.stream));
        } else if (message instanceof EndSeen seen) {
            tcbOf(seen.stream).ifPresent(Tcb::onEndSeen);
        } else if (message instanceof TerminateSeen seen) {
            report(
                    seen.stream.origin(),
                    new Cpl.RdmaTerminate(
                            seen.stream.hwtid(), seen.segment.msn(), (int) seen.segment.mo(), seen.segment.payload()));
        }
        if (!inbound.isEmpty()) {
            adapter.pipeline().receive(inbound);
            inbound = new ArrayList<>(1);
        }
    }

    /** What one turn has for the deframing stage goes there as one train. */
    void deframe(DeframingStage.Input<RdmaStream> input) {
        inbound.add(input);
    }

    /** Sends a message up, through the TID table. */
    void report(Origin origin, Cpl.ToHost cpl) {
        adapter.tids.tell(new TidTable.FromAdapter(cpl), emit(origin, cpl));
    }

    /** The status of a message that is about to go up: the true one, unless a {@code cpl} fault has another. */
    CplStatus status(Class<? extends Cpl.ToHost> message, CplStatus truth) {
        FaultTable faults = adapter.site.run().faults();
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
        if (status.equals(CplStatus.NONE) && !adapter.site.run().gateway().listen(open.localPort())) {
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
                adapter.site.run().gateway().unlisten(listened);
            }
        });
        stidByPort.values().remove(stid);
    }

    private void connect(Cpl.ActOpenReq open) {
        Cpl.Tuple tuple = new Cpl.Tuple(open.localPort(), open.peerPort(), open.localIp(), open.peerIp());
        Origin origin = port.origin().withConnection(tuple.connection());
        int hwtid = hwtids.nextClearBit(0);
        CplStatus truth = hwtid >= adapter.profile.tids().hwtids()
                ? CplStatus.TCAM_FULL
                : tcp.isInUse(open.localPort(), tuple.peer()) ? CplStatus.CONN_EXIST : CplStatus.NONE;
        if (truth.equals(CplStatus.TCAM_FULL)) {
            emit(
                    origin,
                    adapter.exhausted("hwtid", "hwtids", adapter.profile.tids().hwtids()));
        }
        // An open that succeeds has no ACT_OPEN_RPL, so a fault on that message makes the open fail.
        CplStatus status = status(Cpl.ActOpenRpl.class, truth);
        if (!status.equals(CplStatus.NONE)) {
            failOpen(origin, hwtid, tuple, open.tid(), status);
        } else if (port.neighbour(tuple.peer().address()).isEmpty()) {
            timer(() -> adapter.tids.tell(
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
        hwtids.set(hwtid, Statuses.hasTid(status) && !adapter.isT3a());
        report(origin, new Cpl.ActOpenRpl(Statuses.hasTid(status) ? hwtid : 0, tuple, atid, status));
    }

    private void onSyn(TcpStack.Syn syn) {
        Integer stid = stidByPort.get(syn.segment().destination().port());
        int hwtid = hwtids.nextClearBit(0);
        if (stid == null || hwtid >= adapter.profile.tids().hwtids()) {
            ConnectionId refused =
                    new ConnectionId(syn.segment().destination(), syn.segment().source());
            emit(
                    adapter.site.origin().withConnection(refused),
                    stid == null
                            ? new HostEvent.Faulted("no listener has the SYN's port", List.of())
                            : adapter.exhausted(
                                    "hwtid", "hwtids", adapter.profile.tids().hwtids()));
            syn.refuse();
        } else {
            add(hwtid, Cpl.Tuple.of(syn.segment().destination(), syn.segment().source()), stid)
                    .offer(syn);
        }
    }

    private Tcb add(int hwtid, Cpl.Tuple tuple, int openerTid) {
        Tcb tcb = new Tcb(this, adapter, hwtid, tuple, openerTid);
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
