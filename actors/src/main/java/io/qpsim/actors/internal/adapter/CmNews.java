package io.qpsim.actors.internal.adapter;

import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.verbs.CmEventType;
import java.util.OptionalInt;

/** What an endpoint tells its connection id. */
public sealed interface CmNews {
    record Reported(CmEventType type, Errno status, Offer shown, OptionalInt rejectReason) implements CmNews {}

    record TerminatedInSetup(TerminateCause cause) implements CmNews {}

    /** The endpoint will send the QP nothing more. */
    record LetGo() implements CmNews {}

    /** An active endpoint has gone, and its port is free. */
    record Freed() implements CmNews {}
}
