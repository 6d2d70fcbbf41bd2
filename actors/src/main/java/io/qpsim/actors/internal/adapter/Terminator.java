package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.config.internal.FaultKind;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.WireEvent;
import java.util.function.Function;

/**
 * The terminate-generation actor of one device. Faults come from its QPs and from the side outlet of its port's
 * pipeline, and only here does the profile say what comes of them.
 *
 * @param <V> the protocol's verdict: its Terminate or NAK, and its reports
 */
public final class Terminator<V, S> extends ProviderActor<Terminator.Raise<V>, S> {
    public record Raise<V>(Origin origin, ProtocolFault fault, Recipient<V> replyTo) {}

    /** One protocol's part. */
    public interface Driver<V, S> {
        V judge(Origin origin, ProtocolFault fault);

        void onSignal(S signal);
    }

    private final Driver<V, S> driver;

    public Terminator(
            Site site, ProviderAddress<Raise<V>, S> address, Function<Terminator<V, S>, Driver<V, S>> driverOf) {
        super(site, address);
        driver = driverOf.apply(this);
    }

    @Override
    public void onCommand(Raise<V> raise) {
        ProtocolFault fault = raise.fault;
        if (fault.condition() instanceof FaultKind.AdapterEvent) {
            emit(raise.origin, new WireEvent.Injected(fault.describe()));
        } else if (!(fault.condition() instanceof FaultKind.TerminateReceived)) {
            emit(raise.origin, new HostEvent.Faulted(fault.describe(), fault.rules()));
        }
        tell(raise.replyTo, driver.judge(raise.origin, fault));
    }

    @Override
    protected void onSignal(S signal) {
        driver.onSignal(signal);
    }
}
