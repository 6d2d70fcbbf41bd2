package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.cm.Offer;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.wire.Bytes;

/** What an endpoint's actor takes. These are the application's; each transport adds its own. */
public interface EndpointMessage {
    record Accept(QpHandle qp, Offer offer, ConnectOptions options, PendingCall call) implements EndpointMessage {}

    record Reject(Bytes privateData, PendingCall call) implements EndpointMessage {}

    record Disconnect(boolean abrupt) implements EndpointMessage {}

    record Quiesce(boolean quiesce) implements EndpointMessage {}

    /** The QP is being destroyed. On iWARP the QP itself ends its connection. */
    record Abandon() implements EndpointMessage {}
}
