package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;

/**
 * An actor between the verbs layer and one protocol.
 *
 * @param <C> its commands, which are the same on every transport
 * @param <S> the signals of its own provider's other actors
 */
public abstract class ProviderActor<C, S> extends SimActor<ProviderAddress.Input<C, S>> {
    public final ProviderAddress<C, S> address;

    protected ProviderActor(Site site, ProviderAddress<C, S> address) {
        super(site, address.mailbox);
        this.address = address;
    }

    protected abstract void onCommand(C command);

    protected abstract void onSignal(S signal);

    protected void endTurn() {}

    @Override
    protected final void handle(ProviderAddress.Input<C, S> input) {
        if (input instanceof ProviderAddress.Command<C, S> command) {
            onCommand(command.command());
        } else {
            onSignal(((ProviderAddress.Signal<C, S>) input).signal());
        }
        endTurn();
    }
}
