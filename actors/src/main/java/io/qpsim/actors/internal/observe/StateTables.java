package io.qpsim.actors.internal.observe;

import static io.qpsim.actors.internal.iwarp.cm.EndpointState.ABORTING;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.CLOSING;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.CONNECTING;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.DEAD;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.FPDU_MODE;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MORIBUND;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MPA_REP_SENT;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MPA_REQ_RCVD;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MPA_REQ_SENT;
import static io.qpsim.actors.internal.iwarp.cm.EndpointState.MPA_REQ_WAIT;

import io.qpsim.actors.internal.ib.cm.CmExchange;
import io.qpsim.actors.internal.iwarp.cm.EndpointState;
import io.qpsim.actors.internal.iwarp.rdmap.IwarpState;
import io.qpsim.verbs.QpState;
import java.util.EnumSet;
import java.util.List;

/** The legal moves, written apart from the machines that make them. */
final class StateTables {
    private StateTables() {}

    static boolean allows(Enum<?> from, Enum<?> to) {
        if (from instanceof EndpointState state) {
            return allows(state, (EndpointState) to);
        }
        if (from instanceof CmExchange.State state) {
            return allows(state, (CmExchange.State) to);
        }
        return from instanceof IwarpState state ? allows(state, (IwarpState) to) : allows((QpState) from, (QpState) to);
    }

    private static boolean allows(CmExchange.State from, CmExchange.State to) {
        List<CmExchange.State> sources = switch (to) {
            case IDLE -> List.of();
            case REQ_SENT, REQ_RCVD, SIDR_REQ_SENT, SIDR_REQ_RCVD -> List.of(CmExchange.State.IDLE);
            case REP_SENT -> List.of(CmExchange.State.REQ_RCVD);
            case REP_RCVD -> List.of(CmExchange.State.REQ_SENT);
            case ESTABLISHED -> List.of(CmExchange.State.REP_RCVD, CmExchange.State.REP_SENT);
            case DREQ_SENT -> List.of(CmExchange.State.ESTABLISHED);
            case DREQ_RCVD ->
                List.of(CmExchange.State.REP_SENT, CmExchange.State.ESTABLISHED, CmExchange.State.DREQ_SENT);
            case TIMEWAIT ->
                List.of(
                        CmExchange.State.REQ_SENT,
                        CmExchange.State.REP_SENT,
                        CmExchange.State.REP_RCVD,
                        CmExchange.State.ESTABLISHED,
                        CmExchange.State.DREQ_SENT,
                        CmExchange.State.DREQ_RCVD);
            case DEAD -> List.copyOf(EnumSet.complementOf(EnumSet.of(CmExchange.State.IDLE)));
        };
        return sources.contains(from);
    }

    private static boolean allows(EndpointState from, EndpointState to) {
        boolean ends = to == CLOSING || to == ABORTING || to == DEAD;
        return switch (from) {
            case IDLE -> to == CONNECTING || to == DEAD;
            case CONNECTING -> to == MPA_REQ_WAIT || to == MPA_REQ_SENT || to == DEAD;
            case MPA_REQ_WAIT -> to == MPA_REQ_RCVD || ends;
            case MPA_REQ_RCVD -> to == MPA_REP_SENT || ends;
            case MPA_REQ_SENT, MPA_REP_SENT -> to == FPDU_MODE || ends;
            case FPDU_MODE -> ends;
            case CLOSING -> to == MORIBUND || to == ABORTING || to == DEAD;
            case MORIBUND -> to == ABORTING || to == DEAD;
            case ABORTING -> to == DEAD;
            case DEAD -> false;
        };
    }

    private static boolean allows(IwarpState from, IwarpState to) {
        return switch (from) {
            case IDLE -> to == IwarpState.RTS || to == IwarpState.ERROR;
            case RTS -> to != IwarpState.IDLE;
            case CLOSING -> to == IwarpState.IDLE || to == IwarpState.ERROR;
            case TERMINATE -> to == IwarpState.ERROR;
            case ERROR -> to == IwarpState.IDLE;
        };
    }

    private static boolean allows(QpState from, QpState to) {
        return switch (to) {
            case RESET -> true;
            case INIT -> from == QpState.RESET;
            case RTR -> from == QpState.INIT;
            case RTS -> from == QpState.RTR || from == QpState.SQD || from == QpState.SQE;
            case SQD -> from == QpState.RTS;
            case SQE -> from == QpState.RTS || from == QpState.SQD;
            case ERR -> from != QpState.RESET;
        };
    }
}
