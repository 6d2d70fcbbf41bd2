package io.qpsim.actors.internal.iwarp.device;

import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.streams.internal.model.Recipient;
import java.util.OptionalInt;

/** What an iWARP listener hears from the other actors of its adapter. */
public sealed interface ListenerSignal {
    record Stid(OptionalInt stid) implements ListenerSignal {}

    record FromAdapter(Cpl.ToHost cpl) implements ListenerSignal {}

    record Requested(Request request, Recipient<EndpointSignal> endpoint) implements ListenerSignal {}
}
