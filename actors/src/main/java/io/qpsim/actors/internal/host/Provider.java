package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.cm.Offer;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.PortAddress;
import java.util.List;

/** The actors of one transport, as the one verbs layer makes them. */
public interface Provider {
    /** Those that there is one of for each device. */
    List<SimActor<?>> deviceActors();

    SimActor<QpMessage> newQp(QpHandle qp, QpSetup setup);

    SimActor<EndpointMessage> newEndpoint(
            QpHandle qp, PortAddress local, PortAddress peer, Offer offer, ConnectOptions options, PendingCall call);

    SimActor<ListenerMessage> newListener(
            Address<ListenerMessage> self, ListenerHandle listener, int backlog, PendingCall opened);

    /** On a connect. */
    int roomForPrivateData();

    /** The payload of one packet. */
    int pathMtu();

    /** Throws if the request is refused at the post. */
    void checkPost(WorkRequest request, QpType type, QpState state);
}
