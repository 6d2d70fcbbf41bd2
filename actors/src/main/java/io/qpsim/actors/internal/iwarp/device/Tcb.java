package io.qpsim.actors.internal.iwarp.device;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.cpl.OptionWords;
import io.qpsim.codes.CplStatus;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.Label;
import io.qpsim.streams.internal.port.DeframingStage;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.streams.internal.tcp.ByteStream;
import io.qpsim.streams.internal.tcp.TcpSettings;
import io.qpsim.streams.internal.tcp.TcpStack;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.WireEvent;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One offloaded connection. In streaming mode its bytes are CPL messages; after {@link #onRdmaInit} they are the QP's.
 * The drivers show only the host's half of this, so the adapter's half is inferred.
 */
final class Tcb implements ByteStream.Handler {
    private record Arrived(Bytes bytes, EventId cause) {}

    private final Device device;
    private final Rnic rnic;
    private final int hwtid;
    private final Cpl.Tuple tuple;
    /** The atid or the stid. */
    private final int openerTid;

    private Origin origin;
    private TcpStack.@Nullable Syn syn;
    private @Nullable ByteStream tcp;
    private boolean active;
    private boolean established;
    private boolean over;
    private int l2tIndex;
    private int sndNxt;
    private int rcvNxt;

    /** Only one RX_DATA is out at a time: bytes behind the start-up frame may turn out to be the QP's. */
    private final ArrayDeque<Arrived> backlog = new ArrayDeque<>(0);

    private boolean rxDataOut;
    private boolean quiesced;
    private @Nullable EventId finInBacklog;

    /** While the QP is attached. What it has sent is still in the pipeline, so a close or an abort waits for it. */
    private @Nullable RdmaStream stream;

    private boolean wasRdma;
    private boolean qpFinished;
    private boolean closeWanted;
    private Cpl.@Nullable AbortReq abortWanted;
    private @Nullable Runnable onceQpHasSeen;

    private boolean peerCloseReported;
    private boolean closeAcknowledged;

    Tcb(Device device, Rnic rnic, int hwtid, Cpl.Tuple tuple, int openerTid) {
        this.device = device;
        this.rnic = rnic;
        this.hwtid = hwtid;
        this.tuple = tuple;
        this.openerTid = openerTid;
        origin = rnic.site.origin().withConnection(tuple.connection());
    }

    boolean carries(RdmaStream other) {
        return other.equals(stream)
                || (!wasRdma
                        && Objects.equals(origin.connection(), other.origin().connection()));
    }

    void connect(TcpStack stack, Cpl.ActOpenReq open) {
        active = true;
        tcp = stack.connect(open.localPort(), tuple.peer(), settings(open.opt0h(), open.opt0l()), this);
    }

    void offer(TcpStack.Syn request) {
        syn = request;
        TcpSegment segment = request.segment();
        TcpSegment.Options options = requireNonNull(segment.options());
        device.report(
                origin,
                new Cpl.PassAcceptReq(
                        hwtid,
                        tuple,
                        openerTid,
                        options.mss(),
                        Math.max(0, options.windowScale()),
                        TcpSegment.macOf(segment.destination().address()),
                        0,
                        TcpSegment.macOf(segment.source().address()),
                        segment.seq()));
    }

    /** The hwtid has been freed. */
    void discard() {
        over = true;
        if (syn != null) {
            syn.refuse();
        }
    }

    void onCommand(Cpl.ToAdapter cpl) {
        if (cpl instanceof Cpl.PassAcceptRpl reply) {
            onAcceptReply(reply);
        } else if (cpl instanceof Cpl.RxDataAck ack && rxDataOut) {
            rxDataOut = false;
            tcp().consumed(ack.credits());
            drainBacklog();
        } else if (cpl instanceof Cpl.CloseConReq) {
            closeWanted = true;
            closeIfReady();
        } else if (cpl instanceof Cpl.AbortReq abort) {
            abortWanted = abort;
            abortIfReady();
        } else if (cpl instanceof Cpl.AbortRpl && abortWanted == null) {
            freeOnT3a();
        } else if (cpl instanceof Cpl.SetTcbField set) {
            onSetTcbField(set);
        }
    }

    void onTxData(Cpl.TxData cpl, Content content) {
        write(cpl.data(), new Label(device.cause(), content, 0));
        acknowledgeDma();
    }

    void onRdmaInit(RdmaStream attached) {
        stream = attached;
        wasRdma = true;
        origin = attached.origin();
        acknowledgeDma();
        drainBacklog();
    }

    void onTrain(FramingStage.Train<RdmaStream, FramingStage.Framed> train) {
        for (FramingStage.Framed fpdu : train.items()) {
            write(fpdu.bytes(), fpdu.label());
        }
        qpFinished |= train.then() != FramingStage.Then.MORE;
        if (train.then() == FramingStage.Then.DETACHED) {
            stream = null;
            abortIfReady();
            onEndSeen();
        }
        closeIfReady();
    }

    void onEndSeen() {
        Runnable next = onceQpHasSeen;
        onceQpHasSeen = null;
        if (next != null) {
            next.run();
        }
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public void established() {
        established = true;
        sndNxt = tcp().sendIsn() + 1;
        rcvNxt = tcp().receiveIsn() + 1;
        int tcpOpt = OptionWords.tcpOpt(
                tcp().mss(), TcpSettings.windowScale(rnic.profile.tcp().receiveWindow()));
        device.report(
                origin,
                active
                        ? new Cpl.ActEstablish(
                                hwtid,
                                tuple,
                                OptionWords.CONNECT_TOS << 24 | openerTid,
                                l2tIndex,
                                tcpOpt,
                                sndNxt,
                                rcvNxt)
                        : new Cpl.PassEstablish(hwtid, tuple, openerTid, l2tIndex, tcpOpt, sndNxt, rcvNxt));
    }

    @Override
    public void received(Bytes bytes, EventId cause) {
        backlog.add(new Arrived(bytes, cause));
        drainBacklog();
    }

    @Override
    public void peerClosed() {
        finInBacklog = device.cause();
        drainBacklog();
    }

    @Override
    public void acknowledged(long receipt) {
        if (stream != null) {
            stream.credit().giveBackUpTo(receipt, device.cause());
        }
    }

    @Override
    public void closeAcknowledged() {
        closeAcknowledged = true;
        device.report(
                origin,
                new Cpl.CloseConRpl(hwtid, device.status(Cpl.CloseConRpl.class, CplStatus.NONE), sndNxt + 1, rcvNxt));
        freeIfClosed();
    }

    @Override
    public void retransmitting(int times) {
        if (established && times == rnic.profile.tcp().negativeAdviceAfter()) {
            reportAbort(CplStatus.RTX_NEG_ADVICE);
        }
    }

    @Override
    public void failed(ByteStream.Failure failure) {
        over = true;
        boolean reset = failure == ByteStream.Failure.RESET;
        device.emit(origin, new HostEvent.ConnectionFailed(failure.meaning()));
        if (active && !established) {
            device.failOpen(
                    origin,
                    hwtid,
                    tuple,
                    openerTid,
                    device.status(Cpl.ActOpenRpl.class, reset ? CplStatus.CONN_RESET : CplStatus.CONN_TIMEDOUT));
        } else if (reset || stream == null) {
            reportAbortPair(reset ? CplStatus.CONN_RESET : CplStatus.XMIT_TIMEDOUT);
        } else {
            onceQpHasSeen = () -> reportAbortPair(CplStatus.XMIT_TIMEDOUT);
            device.tell(stream.qp(), new QpSignal.TimedOut(stream));
        }
    }

    private void onAcceptReply(Cpl.PassAcceptRpl reply) {
        if (reply.status() == Cpl.PassAcceptRpl.REJECT) {
            device.free(hwtid);
        } else {
            tcp = requireNonNull(syn).accept(settings(reply.opt0h(), reply.opt0lStatus()), this);
            syn = null;
        }
    }

    private void onSetTcbField(Cpl.SetTcbField set) {
        CplStatus status = device.status(Cpl.SetTcbRpl.class, CplStatus.NONE);
        device.report(origin, new Cpl.SetTcbRpl(hwtid, status));
        if (status.equals(CplStatus.NONE) && set.word() == Cpl.SetTcbField.QUIESCE_WORD) {
            quiesced = (set.value() & set.mask() & Cpl.SetTcbField.QUIESCE) != 0;
            drainBacklog();
        }
    }

    private void drainBacklog() {
        while (!over && !quiesced && (wasRdma || !rxDataOut)) {
            if (backlog.isEmpty()) {
                passFin();
                return;
            }
            pass(backlog.remove());
        }
    }

    private void pass(Arrived next) {
        int length = next.bytes.length();
        if (stream != null) {
            device.deframe(new DeframingStage.Data<>(stream, next.bytes, next.cause));
        } else if (wasRdma) {
            device.note(origin, new WireEvent.Dropped(WireEvent.DropReason.NOT_IN_FPDU_MODE));
        } else {
            rxDataOut = true;
            device.causedBy(next.cause);
            device.report(
                    origin,
                    new Cpl.RxData(
                            hwtid, length, rcvNxt, 0, 0, device.status(Cpl.RxData.class, CplStatus.NONE), next.bytes));
        }
        rcvNxt += length;
        if (wasRdma) {
            tcp().consumed(length);
        }
    }

    /** In RDMA mode the FIN follows the data to the QP, so that the close cannot overtake a segment or its fault. */
    private void passFin() {
        EventId fin = finInBacklog;
        finInBacklog = null;
        if (fin != null && stream != null) {
            onceQpHasSeen = this::reportPeerClose;
            device.deframe(new DeframingStage.Fin<>(stream, fin));
        } else if (fin != null) {
            reportPeerClose();
        }
    }

    private void reportPeerClose() {
        if (over) {
            return;
        }
        if (stream != null) {
            device.report(origin, new Cpl.RdmaEcStatus(hwtid, device.status(Cpl.RdmaEcStatus.class, CplStatus.NONE)));
        }
        peerCloseReported = true;
        device.report(origin, new Cpl.PeerClose(hwtid, ++rcvNxt));
        freeIfClosed();
    }

    private void reportAbortPair(CplStatus status) {
        reportAbort(status);
        reportAbort(status);
    }

    private void reportAbort(CplStatus status) {
        device.report(origin, new Cpl.AbortReqRss(hwtid, device.status(Cpl.AbortReqRss.class, status)));
    }

    private void write(Bytes bytes, Label label) {
        sndNxt += bytes.length();
        tcp().write(bytes, label);
    }

    private void acknowledgeDma() {
        device.report(origin, new Cpl.TxDmaAck(hwtid, 1, sndNxt, tcp().sendIsn() + 1));
    }

    private void closeIfReady() {
        if (closeWanted && (stream == null || qpFinished)) {
            closeWanted = false;
            tcp().close();
        }
    }

    private void abortIfReady() {
        if (abortWanted != null && stream == null) {
            over = true;
            tcp().abort(abortWanted.cmd() == Cpl.AbortReq.SEND_RST);
            abortWanted = null;
            device.answerAbort(origin, hwtid, CplStatus.NONE);
            freeOnT3a();
        }
    }

    private void freeIfClosed() {
        if (peerCloseReported && closeAcknowledged && abortWanted == null) {
            freeOnT3a();
        }
    }

    private void freeOnT3a() {
        if (rnic.isT3a()) {
            device.retire(hwtid);
        }
    }

    private TcpSettings settings(int opt0h, int opt0l) {
        l2tIndex = OptionWords.l2tIndexOf(opt0h);
        return TcpSettings.of(rnic.profile.tcp(), OptionWords.mssOfOpt0h(opt0h), OptionWords.receiveWindowOf(opt0l));
    }

    private ByteStream tcp() {
        return requireNonNull(tcp);
    }
}
