package io.qpsim.scenarios.internal.cause;

import io.qpsim.codes.WcStatus;
import io.qpsim.streams.internal.model.NetworkTrouble;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.trace.Event;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.WireEvent;

/** The part that an event can play in the story of a failure. */
enum Role {
    /** The application did something. A chain of causes is followed back to one of these. */
    CALL,
    /** The scenario or the test broke something on purpose. */
    INJECTION,
    /** The application touched a buffer that was still in use, which may have done no harm. */
    MISUSE,
    /** Work is held up or lost, which need be no error. */
    HINDRANCE,
    /** Something was refused, a connection failed or an invariant broke. */
    FAULT,
    /** Worth showing once there is trouble: a Terminate, a NAK, a resend, a state change, a failed completion. */
    CONSEQUENCE,
    SUCCESS,
    ROUTINE;

    /** The commonest events come first. */
    static Role of(Event.Detail detail) {
        if (detail instanceof WireEvent.Sent sent) {
            return of(sent);
        }
        if (detail instanceof HostEvent.Posted || detail instanceof HostEvent.Called) {
            return CALL;
        }
        if (detail instanceof Progress.Held || detail instanceof Progress.EndpointMoved) {
            return ROUTINE;
        }
        if (detail instanceof WorkCompletion completion) {
            return completion.status() == WcStatus.SUCCESS ? SUCCESS : CONSEQUENCE;
        }
        if (detail instanceof WireEvent.Dropped dropped) {
            return of(dropped.reason());
        }
        if (detail instanceof WireEvent.Injected
                || (detail instanceof WireEvent.Marked marked
                        && !marked.faults().isEmpty())) {
            return INJECTION;
        }
        if (detail instanceof HostEvent.BufferInUse) {
            return MISUSE;
        }
        if (detail instanceof HostEvent.Stalled || detail instanceof NetworkTrouble) {
            return HINDRANCE;
        }
        if (detail instanceof HostEvent.Faulted
                || detail instanceof HostEvent.ConnectionFailed
                || detail instanceof HostEvent.InvariantBroken) {
            return FAULT;
        }
        boolean told = detail instanceof Progress.QpMoved || detail instanceof AsyncEvent || detail instanceof CmEvent;
        return told ? CONSEQUENCE : ROUTINE;
    }

    private static Role of(WireEvent.Sent sent) {
        if (!sent.faults().isEmpty()) {
            return INJECTION;
        }
        return switch (sent.packet().op()) {
            case TERMINATE, RST, NAK, RNR_NAK, CM_REJ -> CONSEQUENCE;
            case SEND,
                    WRITE,
                    READ_REQUEST,
                    READ_RESPONSE,
                    ATOMIC_REQUEST,
                    ATOMIC_RESPONSE,
                    IMMEDIATE,
                    UNKNOWN,
                    MPA_REQUEST,
                    MPA_REPLY,
                    SYN,
                    SYN_ACK,
                    FIN,
                    TCP_ACK,
                    TCP_DATA,
                    ACK,
                    CM_REQ,
                    CM_MRA,
                    CM_REP,
                    CM_RTU,
                    CM_DREQ,
                    CM_DREP,
                    CM_SIDR_REQ,
                    CM_SIDR_REP,
                    PAUSE,
                    CNP -> sent.transmission() == WireEvent.Transmission.RETRANSMISSION ? CONSEQUENCE : ROUTINE;
        };
    }

    private static Role of(WireEvent.DropReason reason) {
        return switch (reason) {
            case NO_RECEIVE,
                    WRONG_QKEY,
                    WRONG_STATE,
                    NO_CONNECTION,
                    REFUSED,
                    LINK_DOWN,
                    QUEUE_FULL,
                    NO_ROUTE,
                    ROUTE_LOOP,
                    WATCHDOG -> HINDRANCE;
            case BAD_FRAME, OUT_OF_SEQUENCE, TOO_LONG -> CONSEQUENCE;
            case FAULT, DUPLICATE, OUT_OF_WINDOW, AFTER_ERROR, NOT_IN_FPDU_MODE, UNKNOWN_TID -> ROUTINE;
        };
    }
}
