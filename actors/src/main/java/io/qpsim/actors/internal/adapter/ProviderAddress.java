package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.streams.internal.model.Recipient;

/** The address of a {@link ProviderActor}, with one side for each kind of sender. */
public final class ProviderAddress<C, S> {
    /** What is in such an actor's mailbox. */
    public sealed interface Input<C, S> {}

    record Command<C, S>(C command) implements Input<C, S> {}

    record Signal<C, S>(S signal) implements Input<C, S> {}

    final Address<Input<C, S>> mailbox = new Address<>();
    public final Recipient<C> commands = (command, cause) -> mailbox.tell(new Command<>(command), cause);
    public final Recipient<S> signals = (signal, cause) -> mailbox.tell(new Signal<>(signal), cause);
}
