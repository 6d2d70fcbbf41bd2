package io.qpsim.actors.internal.adapter;

import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.Bytes;
import java.util.Optional;

/** What any endpoint can be told. */
public sealed interface EndpointCommand {
    /** The QP that a connection is for. On InfiniBand it may be only a number, and then has no name. */
    record LocalQp(int number, Optional<String> name, QpType type, boolean onSrq, int qkey) {}

    /** An accept; or the connect that an active endpoint is made for. */
    record Open(LocalQp qp, Offer offer, ConnectOptions options, Recipient<CmNews> id, Recipient<Errno> replyTo)
            implements EndpointCommand {}

    record Reject(Bytes privateData, Recipient<Errno> replyTo) implements EndpointCommand {}

    record Disconnect(boolean abrupt) implements EndpointCommand {}

    record Quiesce(boolean quiesce) implements EndpointCommand {}

    /** The QP is ready, after the peer's reply; or after an accept, data has shown that the peer's is. */
    record Establish() implements EndpointCommand {}

    /** The id is being destroyed. */
    record Abandon() implements EndpointCommand {}
}
