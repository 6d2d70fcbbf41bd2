package io.qpsim.actors.internal.cm;

import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.wire.ConnectionId;

/** A whole MPA Request, on its way from its endpoint to the application. */
public record Request(
        Address<EndpointActor.Message> endpoint, ConnectionId connection, Offer shown, int roomForPrivateData) {}
