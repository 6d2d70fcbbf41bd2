package io.qpsim.actors.internal.cm;

import io.qpsim.actors.internal.host.EndpointMessage;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.ConnectionId;
import java.util.function.Predicate;

/** A peer's request to connect, on its way to the application. The room is that for private data. */
public record Request(
        Address<EndpointMessage> endpoint,
        ConnectionId connection,
        Offer shown,
        int roomToAccept,
        int roomToReject,
        Predicate<QpType> suits) {}
