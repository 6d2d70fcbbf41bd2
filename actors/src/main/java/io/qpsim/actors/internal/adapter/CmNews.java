package io.qpsim.actors.internal.adapter;

import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.QpAttributes;
import java.util.OptionalInt;

/** What an endpoint tells its connection id. */
public sealed interface CmNews {
    /** {@code attributes} are what the peer's message says to this end's QP. */
    record Reported(CmEventType type, Errno status, Offer shown, OptionalInt rejectReason, QpAttributes attributes)
            implements CmNews {
        public static Reported of(CmEventType type, Errno status) {
            return new Reported(type, status, Offer.NOTHING, OptionalInt.empty(), QpAttributes.NONE);
        }

        public Reported as(CmEventType other, Errno errno) {
            return new Reported(other, errno, shown, rejectReason, attributes);
        }
    }

    record TerminatedInSetup(TerminateCause cause) implements CmNews {}

    /** The connection is over: the endpoint takes no more commands, and will send the QP nothing more. */
    record LetGo() implements CmNews {}

    /** An active endpoint has gone, and its port is free. */
    record Freed() implements CmNews {}
}
