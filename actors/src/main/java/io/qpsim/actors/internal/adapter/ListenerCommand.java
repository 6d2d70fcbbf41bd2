package io.qpsim.actors.internal.adapter;

import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Recipient;

/** What any listener can be told. */
public sealed interface ListenerCommand {
    /** The application has polled a request. */
    record Delivered() implements ListenerCommand {}

    /** Only after the listen has succeeded. */
    record Close(Recipient<Errno> replyTo) implements ListenerCommand {}

    /** From one of its endpoints, which may have held a reference to it. */
    record ChildFreed(boolean dropsReference) implements ListenerCommand {}
}
