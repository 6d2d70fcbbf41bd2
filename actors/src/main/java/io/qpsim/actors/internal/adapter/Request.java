package io.qpsim.actors.internal.adapter;

import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.ConnectionId;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * A peer's request to connect, on its way to the application. The room is that for private data.
 *
 * @param attributes what it says to the QP that accepts it
 * @param isWithdrawn whether the peer has given up, which no event tells
 */
public record Request(
        Recipient<EndpointCommand> endpoint,
        ConnectionId connection,
        Offer shown,
        int roomToAccept,
        int roomToReject,
        Predicate<QpType> suits,
        QpAttributes attributes,
        BooleanSupplier isWithdrawn) {}
