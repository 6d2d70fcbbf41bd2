package io.qpsim.actors.internal.adapter;

import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.ConnectionId;
import java.util.Optional;

/** What any QP can be told. */
public sealed interface QpCommand permits Doorbell, QpCommand.Modify, QpCommand.Notice {
    /** {@code connection} is that of the peer which the attributes name, if the connection manager has one. */
    record Modify(QpAttributes attributes, Optional<ConnectionId> connection, Recipient<Errno> replyTo)
            implements QpCommand {}

    enum Notice implements QpCommand {
        /** Its port has room again. */
        HAS_CREDIT,
        CQ_OVERFLOWED,
        /** It has accepted, and need wait no longer for its peer to send first. */
        MAY_SPEAK_FIRST,

        /** The application is destroying it. */
        CLOSED,
        /** And no endpoint has it any more. */
        RELEASED
    }
}
