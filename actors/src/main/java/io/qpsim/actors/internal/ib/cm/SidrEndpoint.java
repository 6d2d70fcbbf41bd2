package io.qpsim.actors.internal.ib.cm;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.CmMessage.Part;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.Bytes;
import java.util.OptionalInt;

/** One end of a service id resolution: a SIDR_REQ asks for the UD QP behind a port, and the SIDR_REP ends it. */
final class SidrEndpoint implements CmExchange {
    private final Outputs out;
    private final CmMessage request;
    private final boolean active;
    private int retries;

    SidrEndpoint(int id, CmMessage request, boolean active, Outputs out) {
        this.request = active
                ? request.with(Part.LOCAL_ID, id).with(Part.TRANSACTION_ID, Integer.toUnsignedLong(id))
                : request;
        this.active = active;
        this.out = out;
    }

    @Override
    public void start() {
        out.moved(State.IDLE, state());
        if (active) {
            ask(false);
        }
    }

    /** If the reply is lost, the peer's next try comes to the application as a new request. */
    @Override
    public void accept(CmMessage reply) {
        out.send(reply, false);
        out.returned(Errno.SUCCESS);
        end();
    }

    @Override
    public void reject(Bytes privateData) {
        accept(CmMessages.sidrReply(request, CmMessages.SIDR_REFUSED, privateData));
    }

    @Override
    public void establish() {}

    @Override
    public void disconnect() {}

    @Override
    public void abandon() {
        if (!active) {
            out.send(CmMessages.sidrReply(request, CmMessages.SIDR_REFUSED, Bytes.EMPTY), false);
        }
        end();
    }

    @Override
    public void onMessage(CmMessage mad) {
        if (!active || mad.kind() != CmMessage.Kind.SIDR_REP) {
            return;
        }
        int status = mad.getInt(Part.SIDR_REP_STATUS);
        if (status != 0) {
            out.failed("UNREACHABLE, status " + status);
        }
        out.letGo();
        out.upcall(new CmNews.Reported(
                status == 0 ? CmEventType.ESTABLISHED : CmEventType.UNREACHABLE,
                status == 0 ? Errno.SUCCESS : Errno.ECONNREFUSED,
                CmMessages.shown(mad),
                status == 0 ? OptionalInt.empty() : OptionalInt.of(status),
                QpAttributes.NONE
                        .with(QpAttribute.DEST_QPN, mad.get(Part.SIDR_REP_QPN))
                        .with(QpAttribute.QKEY, mad.get(Part.SIDR_REP_Q_KEY))));
        end();
    }

    @Override
    public void onTimer() {
        if (retries++ < CmMessages.CM_RETRIES) {
            ask(true);
        } else {
            out.failed("UNREACHABLE");
            out.letGo();
            out.upcall(CmNews.Reported.of(CmEventType.UNREACHABLE, Errno.ETIMEDOUT));
            end();
        }
    }

    private void ask(boolean again) {
        out.send(request, again);
        out.startTimer(IbEndpoint.nanosOf(CmMessages.CM_TIMEOUT));
    }

    private void end() {
        out.stopTimer();
        out.moved(state(), State.DEAD);
        out.letGo();
        out.free();
    }

    private State state() {
        return active ? State.SIDR_REQ_SENT : State.SIDR_REQ_RCVD;
    }
}
