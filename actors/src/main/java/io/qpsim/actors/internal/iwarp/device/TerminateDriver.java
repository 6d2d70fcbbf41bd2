package io.qpsim.actors.internal.iwarp.device;

import io.qpsim.actors.internal.adapter.Terminator;
import io.qpsim.actors.internal.iwarp.rdmap.Verdict;
import io.qpsim.config.internal.FaultKind;
import io.qpsim.config.internal.Rules;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.trace.Origin;
import io.qpsim.wire.Fault;
import io.qpsim.wire.WireEvent;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** iWARP's part of the {@link Terminator}: the profile's verdicts, and the close that follows a Terminate. */
public final class TerminateDriver implements Terminator.Driver<Verdict, TerminateDriver.Signal> {
    public sealed interface Signal {}

    /** Bytes came after an MPA error. */
    record Discarded(RdmaStream stream) implements Signal {}

    /** The QP has acted on a verdict, and will send nothing more. */
    record Applied(RdmaStream stream, Verdict verdict) implements Signal {}

    /**
     * On its way to the device. It passes here so that the endpoint hears of a verdict before the end that follows it.
     */
    record EndSeen(RdmaStream stream) implements Signal {}

    public record Opened(RdmaStream stream) implements Signal {}

    public record Closed(RdmaStream stream) implements Signal {}

    /** An {@code adapter_event} that waits for no packet has been armed. */
    public record EventArmed() implements Signal {}

    private final Rnic rnic;
    private final Terminator<Verdict, Signal> actor;
    private final TerminateRules rules;
    /** Oldest first. */
    private final Map<Origin, RdmaStream> sound = new LinkedHashMap<>();

    private final Map<RdmaStream, Clock.Timer> deadlines = new HashMap<>();

    public TerminateDriver(Rnic rnic, Terminator<Verdict, Signal> actor) {
        this.rnic = rnic;
        this.actor = actor;
        rules = rnic.profile.terminate();
    }

    @Override
    public Verdict judge(Origin origin, ProtocolFault fault) {
        sound.remove(origin);
        return Verdict.of(fault, rules, rules.send() && !givesUpAtOnce());
    }

    @Override
    public void onSignal(Signal signal) {
        if (signal instanceof Discarded discarded) {
            actor.note(
                    discarded.stream.origin(),
                    new WireEvent.Dropped(WireEvent.DropReason.AFTER_ERROR, List.of(Rules.MPA_24_NOTHING_AFTER_ERROR)));
        } else if (signal instanceof Applied applied) {
            shutDown(applied.stream, applied.verdict);
        } else if (signal instanceof EndSeen seen) {
            actor.tell(rnic.port, new PortInput.EndSeen(seen.stream));
        } else if (signal instanceof Opened opened) {
            sound.put(opened.stream.origin(), opened.stream);
            raiseArmedEvents();
        } else if (signal instanceof Closed closed) {
            sound.remove(closed.stream.origin(), closed.stream);
            Optional.ofNullable(deadlines.remove(closed.stream)).ifPresent(Clock.Timer::stop);
        } else {
            raiseArmedEvents();
        }
    }

    /** A graceful close, so that the Terminate arrives (RFC 5040 6.2.1). nes adds a deadline. */
    private void shutDown(RdmaStream stream, Verdict verdict) {
        Recipient<EndpointSignal> endpoint = stream.endpoint().signals;
        boolean underDeadline = rules.closeDeadline().isPresent();
        boolean close = !underDeadline || verdict.received().isPresent() || (rules.send() && !givesUpAtOnce());
        actor.tell(endpoint, new EndpointSignal.Terminated(close, underDeadline));
        if (givesUpAtOnce()) {
            actor.tell(endpoint, new EndpointSignal.DeadlinePassed(false));
        } else if (underDeadline) {
            Clock.Timer deadline = actor.timer(() -> {
                actor.emit(stream.origin(), new Progress.Remark("TCP has not closed in time after the Terminate"));
                actor.tell(endpoint, new EndpointSignal.DeadlinePassed(true));
            });
            deadline.startAt(actor.now() + rules.closeDeadline().orElseThrow().toNanos());
            deadlines.put(stream, deadline);
        }
    }

    /** With its port down, nes sends nothing and does not wait. */
    private boolean givesUpAtOnce() {
        return rules.closeDeadline().isPresent() && !rnic.site.port().isUp();
    }

    private void raiseArmedEvents() {
        FaultTable faults = rnic.site.run().faults();
        while (!sound.isEmpty() && !faults.isEmpty()) {
            Optional<Fault.AdapterEvent> armed =
                    faults.takeAdapterEvent(rnic.site.origin().host());
            if (armed.isEmpty()) {
                return;
            }
            actor.onCommand(sound.values()
                    .iterator()
                    .next()
                    .raise(ProtocolFault.of(
                            new FaultKind.AdapterEvent(armed.get().event()))));
        }
    }
}
