package io.qpsim.actors.internal.ib.cm;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.wire.Bytes;

/** The state machine of one id of InfiniBand's connection manager. It never touches a QP, as in Linux's {@code cm.c}. */
public interface CmExchange {
    /** Linux has states of its own for the waits that an MRA has lengthened. Here they keep their names. */
    enum State {
        IDLE,
        REQ_SENT,
        REQ_RCVD,
        REP_SENT,
        REP_RCVD,
        ESTABLISHED,
        DREQ_SENT,
        DREQ_RCVD,
        TIMEWAIT,
        SIDR_REQ_SENT,
        SIDR_REQ_RCVD,
        DEAD
    }

    /** Everything that it can do. */
    interface Outputs {
        void send(CmMessage mad, boolean again);

        void moved(State from, State to);

        void startTimer(long nanos);

        void stopTimer();

        void failed(String why);

        void returned(Errno errno);

        void upcall(CmNews.Reported event);

        /** It takes no more commands, and the peer's QP may have another connection. */
        void letGo();

        void free();
    }

    void start();

    void accept(CmMessage reply);

    void reject(Bytes privateData);

    void establish();

    void disconnect();

    /** The id is being destroyed: the peer is told once, and nothing is waited for. */
    void abandon();

    void onMessage(CmMessage mad);

    void onTimer();

    /** The peer's QP has turned up in another connection. */
    default void onStale() {}
}
