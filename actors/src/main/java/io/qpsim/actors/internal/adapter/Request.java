package io.qpsim.actors.internal.adapter;

import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.ConnectionId;
import java.util.function.Predicate;

/** A peer's request to connect, on its way to the application. The room is that for private data. */
public record Request(
        Recipient<EndpointCommand> endpoint,
        ConnectionId connection,
        Offer shown,
        int roomToAccept,
        int roomToReject,
        Predicate<QpType> suits) {}
