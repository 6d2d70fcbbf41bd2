package io.qpsim.actors.internal.adapter;

import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.wire.Bytes;

/** What any endpoint can be told. */
public sealed interface EndpointCommand {
    /** An accept; or the connect that an active endpoint is made for. */
    record Open(QpSetup qp, Offer offer, ConnectOptions options, Recipient<CmNews> id, Recipient<Errno> replyTo)
            implements EndpointCommand {}

    record Reject(Bytes privateData, Recipient<Errno> replyTo) implements EndpointCommand {}

    record Disconnect(boolean abrupt) implements EndpointCommand {}

    record Quiesce(boolean quiesce) implements EndpointCommand {}

    /** The QP is being destroyed. */
    record Abandon() implements EndpointCommand {}
}
