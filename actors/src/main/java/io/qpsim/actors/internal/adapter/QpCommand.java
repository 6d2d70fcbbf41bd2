package io.qpsim.actors.internal.adapter;

import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.verbs.QpAttributes;

/** What any QP can be told. */
public sealed interface QpCommand permits Doorbell, QpCommand.Modify, QpCommand.Notice {
    record Modify(QpAttributes attributes, Recipient<Errno> replyTo) implements QpCommand {}

    enum Notice implements QpCommand {
        /** Its port has room again. */
        HAS_CREDIT,
        CQ_OVERFLOWED,
        /** The application has disconnected it. */
        DISCONNECTED,
        /** The application is destroying it. */
        CLOSED,
        /** And no endpoint has it any more. */
        RELEASED
    }
}
