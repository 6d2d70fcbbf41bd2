package io.qpsim.actors.internal.observe;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.iwarp.cm.EndpointState;
import io.qpsim.streams.internal.codec.net.Ethernet;
import io.qpsim.streams.internal.codec.net.Ipv4Header;
import io.qpsim.streams.internal.codec.net.TcpHeader;
import io.qpsim.streams.internal.model.NetworkTrouble;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.Recorder;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks the invariants that show in the events. Those of memory, work queues and the driver are reported to it as
 * events.
 */
public final class Invariants implements Consumer<Event> {
    private record Holding(String host, Progress.Resource resource, Object id) {}

    /** As much of an event as a report needs, for there is one for everything that is held. */
    private record Culprit(long id, Origin origin) {
        Culprit(Event event) {
            this(event.id().number(), event.origin());
        }
    }

    /** The port tells the two ends of a host's connection to itself apart. It is 0 where that does not matter. */
    private record End(String host, @Nullable ConnectionId connection, int port) {}

    private final Recorder recorder;
    private final Runnable onBroken;
    private final Set<String> exempt;
    private final Map<Holding, Culprit> held = new LinkedHashMap<>();
    private final Map<End, Event> inStartup = new LinkedHashMap<>();
    private final Set<End> terminated = new HashSet<>();
    private volatile @Nullable Event broken;

    public Invariants(Recorder recorder, Set<String> exempt, Runnable onBroken) {
        this.exempt = exempt;
        this.recorder = recorder;
        this.onBroken = onBroken;
    }

    public Optional<Event> broken() {
        return Optional.ofNullable(broken);
    }

    @Override
    public void accept(Event event) {
        Event.Detail detail = event.detail();
        if (detail instanceof WireEvent.Sent sent) {
            onSent(event, sent);
        } else if (detail instanceof Progress.Held change) {
            onHeld(event, change);
        } else if (detail instanceof Progress.EndpointMoved move) {
            onMove(event, move);
        } else if (detail instanceof Progress.QpMoved move && !StateTables.allows(move.from(), move.to())) {
            report(event, Invariant.LEGAL_STATE, move.describe());

        } else if (detail instanceof NetworkTrouble trouble) {
            switch (trouble.kind()) {
                case DEADLOCK -> report(event, Invariant.NO_DEADLOCK, trouble.story());
                case LOSS -> report(event, Invariant.LOSSLESS, trouble.story());
                case VANISHED -> report(event, Invariant.FRAMES_ACCOUNTED, trouble.story());
                case STALL -> {}
            }
        } else if (detail instanceof HostEvent.InvariantBroken && broken == null) {
            broken = event;
            onBroken.run();
        }
    }

    /** A host has come back from a crash with nothing open. */
    public void forget(String host) {
        held.keySet().removeIf(holding -> holding.host.equals(host));
        inStartup.keySet().removeIf(end -> end.host.equals(host));
        exempt.remove(host);
    }

    /** With no message in flight and no timer running, whatever still waits will wait for ever. */
    public void checkIdle(boolean tornDown) {
        for (Event waiting : inStartup.values()) {
            report(
                    waiting,
                    Invariant.STARTUP_TIMER,
                    "the endpoint of " + waiting.origin().connection() + " waits in "
                            + ((Progress.EndpointMoved) waiting.detail()).to() + " with no timer");
        }
        held.forEach((holding, taken) -> {
            if (holding.resource == Progress.Resource.CONNECT) {
                report(taken, Invariant.CONNECT_ANSWERED, "the connect of " + holding.id + " was never answered");
            }
        });
        if (tornDown) {
            // By kind, so that one leak reads the same in whichever order its parts were taken.
            held.keySet().stream()
                    .min(Comparator.comparing(Holding::resource))
                    .ifPresent(holding -> report(
                            requireNonNull(held.get(holding)),
                            Invariant.NO_LEAK,
                            holding.resource + " " + holding.id
                                    + " is still held after the application has let go of everything"));
        }
    }

    private void onSent(Event event, WireEvent.Sent sent) {
        Op op = sent.packet().op();
        if (sent.transmission() != WireEvent.Transmission.FIRST
                || op == Op.PAUSE
                || (op != Op.TERMINATE && terminated.isEmpty())) {
            return;
        }
        int port = new TcpHeader(sent.frame().from(Ethernet.HEADER + Ipv4Header.SIZE)).sourcePort();
        End end = new End(sent.packet().from(), sent.packet().connection(), port);
        if (op.isFpdu() && terminated.contains(end)) {
            report(event, Invariant.NOTHING_AFTER_TERMINATE, sent.describe() + " follows a Terminate");
        } else if (op == Op.TERMINATE) {
            terminated.add(end);
        } else if (op == Op.SYN || op == Op.SYN_ACK || op == Op.FIN) {
            terminated.remove(end);
        }
    }

    private void onHeld(Event event, Progress.Held change) {
        Holding holding = new Holding(event.origin().host(), change.resource(), change.id());
        if (change.taken()) {
            held.put(holding, new Culprit(event));
        } else if (held.remove(holding) == null) {
            if (change.resource() == Progress.Resource.CONNECT) {
                report(event, Invariant.CONNECT_ANSWERED, "the connect of " + change.id() + " was answered twice");
            } else {
                report(event, Invariant.FREED_ONCE, change.describe() + " twice");
            }
        }
    }

    private void onMove(Event event, Progress.EndpointMoved move) {
        End end = new End(event.origin().host(), event.origin().connection(), 0);
        if (!StateTables.allows(move.from(), move.to())) {
            report(event, Invariant.LEGAL_STATE, move.describe());
        }
        if (move.to() instanceof EndpointState state && state.isStartup()) {
            inStartup.put(end, event);
        } else {
            inStartup.remove(end);
        }
    }

    private void report(Event culprit, Invariant invariant, String how) {
        report(new Culprit(culprit), invariant, how);
    }

    private void report(Culprit culprit, Invariant invariant, String how) {
        if (broken == null && !exempt.contains(culprit.origin().host())) {
            recorder.record(new EventId(culprit.id()), culprit.origin(), new HostEvent.InvariantBroken(invariant, how));
        }
    }
}
