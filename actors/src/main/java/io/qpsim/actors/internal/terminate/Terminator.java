package io.qpsim.actors.internal.terminate;

import io.qpsim.actors.internal.cm.EndpointActor;
import io.qpsim.actors.internal.device.Adapter;
import io.qpsim.actors.internal.device.Device;
import io.qpsim.actors.internal.device.RdmaStream;
import io.qpsim.actors.internal.host.EndpointMessage;
import io.qpsim.actors.internal.qp.QpActor;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.trace.Progress;
import io.qpsim.config.internal.Rules;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.streams.internal.codec.iwarp.ProtocolFault;
import io.qpsim.streams.internal.network.FaultTable;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.Fault;
import io.qpsim.wire.WireEvent;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The terminate-generation actor of one device. Faults come from its QPs and from the side outlet of its pipeline. */
public final class Terminator extends SimActor<Terminator.Message> {
    public sealed interface Message {}

    /** The QP gets the verdict, and keeps the first. */
    public record Raise(RdmaStream stream, Trouble trouble, boolean byQp) implements Message {}

    public record RaiseInSetup(Address<EndpointMessage> endpoint, Origin origin, ProtocolFault fault)
            implements Message {}

    /** Bytes came after an MPA error. */
    public record Discarded(RdmaStream stream) implements Message {}

    /** The QP has acted on a verdict, and will send nothing more. */
    public record Applied(RdmaStream stream, Verdict verdict) implements Message {}

    /**
     * On its way to the device. It passes here so that the endpoint hears of a verdict before the end that follows it.
     */
    public record EndSeen(RdmaStream stream) implements Message {}

    public record Opened(RdmaStream stream) implements Message {}

    public record Closed(RdmaStream stream) implements Message {}

    /** An {@code adapter_event} that waits for no packet has been armed. */
    public record EventArmed() implements Message {}

    private final Adapter adapter;
    private final TerminateRules rules;
    /** By endpoint, oldest first. */
    private final Map<Address<EndpointMessage>, RdmaStream> sound = new LinkedHashMap<>();

    private final Map<Address<EndpointMessage>, Timer> deadlines = new HashMap<>();

    public Terminator(Adapter adapter) {
        super(adapter.site, adapter.terminator);
        this.adapter = adapter;
        rules = adapter.profile.terminate();
    }

    @Override
    protected void handle(Message message) {
        if (message instanceof Raise raise) {
            raise(raise.stream, raise.trouble, raise.byQp);
        } else if (message instanceof RaiseInSetup setup) {
            Verdict verdict = judge(setup.origin, new Trouble.Detected(setup.fault));
            emit(
                    setup.origin,
                    new HostEvent.ConnectionFailed(setup.fault.condition().meaning()));
            tell(setup.endpoint, new EndpointActor.SetupVerdict(verdict));
        } else if (message instanceof Discarded discarded) {
            note(
                    discarded.stream.origin(),
                    new WireEvent.Dropped(WireEvent.DropReason.AFTER_ERROR, List.of(Rules.MPA_24_NOTHING_AFTER_ERROR)));
        } else if (message instanceof Applied applied) {
            shutDown(applied.stream, applied.verdict);
        } else if (message instanceof EndSeen seen) {
            tell(adapter.device, new Device.EndSeen(seen.stream));
        } else if (message instanceof Opened opened) {
            sound.put(opened.stream.endpoint(), opened.stream);
            raiseArmedEvents();
        } else if (message instanceof Closed closed) {
            sound.remove(closed.stream.endpoint());
            Optional.ofNullable(deadlines.remove(closed.stream.endpoint())).ifPresent(Timer::stop);
        } else if (message instanceof EventArmed) {
            raiseArmedEvents();
        }
    }

    private void raise(RdmaStream stream, Trouble trouble, boolean byQp) {
        Verdict verdict = judge(stream.origin(), trouble);
        sound.remove(stream.endpoint());
        tell(stream.qp(), new QpActor.Judged(stream, verdict, byQp));
    }

    private Verdict judge(Origin origin, Trouble trouble) {
        if (trouble instanceof Trouble.Detected detected) {
            emit(
                    origin,
                    new HostEvent.Faulted(
                            detected.fault().describe(), detected.fault().rules()));
        } else if (trouble instanceof Trouble.Injected injected) {
            emit(origin, new WireEvent.Injected("adapter event " + injected.event()));
        }
        return Verdict.of(trouble, rules, rules.send() && !givesUpAtOnce());
    }

    /** A graceful close, so that the Terminate arrives (RFC 5040 6.2.1). nes adds a deadline. */
    private void shutDown(RdmaStream stream, Verdict verdict) {
        boolean underDeadline = rules.closeDeadline().isPresent();
        boolean close =
                !underDeadline || verdict.trouble() instanceof Trouble.Received || (rules.send() && !givesUpAtOnce());
        tell(stream.endpoint(), new EndpointActor.Terminated(close, underDeadline));
        if (givesUpAtOnce()) {
            tell(stream.endpoint(), new EndpointActor.DeadlinePassed(false));
        } else if (underDeadline) {
            Timer deadline = timer(() -> {
                emit(stream.origin(), new Progress.Remark("TCP has not closed in time after the Terminate"));
                tell(stream.endpoint(), new EndpointActor.DeadlinePassed(true));
            });
            deadline.startAt(now() + rules.closeDeadline().orElseThrow().toNanos());
            deadlines.put(stream.endpoint(), deadline);
        }
    }

    /** With its port down, nes sends nothing and does not wait. */
    private boolean givesUpAtOnce() {
        return rules.closeDeadline().isPresent() && !adapter.site.port().isUp();
    }

    private void raiseArmedEvents() {
        FaultTable faults = adapter.site.run().faults();
        while (!sound.isEmpty() && !faults.isEmpty()) {
            Optional<Fault.AdapterEvent> armed =
                    faults.takeAdapterEvent(adapter.site.origin().host());
            if (armed.isEmpty()) {
                return;
            }
            raise(
                    sound.values().iterator().next(),
                    new Trouble.Injected(armed.get().event(), null),
                    false);
        }
    }
}
