package io.qpsim.scenarios.internal.cause;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.actors.internal.trace.Progress;
import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps what it takes to explain a failure, in bounded memory. While all goes well, an event costs one store. */
public final class History implements Consumer<Event> {
    private static final int MOST_EPISODES = 256;
    private static final int MOST_CAUSES = 12;

    private final Recent events = new Recent();
    /** Apart from the rest, because a long message is posted many packets before its last. */
    private final Recent calls = new Recent();
    /** By connection, or by origin where there is none. */
    private final Map<Object, Episode> episodes = new LinkedHashMap<>();
    /** The episode whose error each host's application was last told of. */
    private final Map<String, Episode> lastTold = new LinkedHashMap<>();

    private @Nullable Episode firstFailed;
    private @Nullable Episode brokeInvariant;

    @Override
    public void accept(Event event) {
        Role role = Role.of(event.detail());
        (role == Role.CALL ? calls : events).add(event);
        switch (role) {
            case INJECTION, HINDRANCE, FAULT -> onTrouble(event, role);
            case CONSEQUENCE -> onConsequence(event);
            case SUCCESS -> onSuccess(event.origin());
            case CALL, ROUTINE -> {}
        }
    }

    /** The run's first fault. */
    public Optional<Event> firstFault() {
        return Optional.ofNullable(firstFailed).flatMap(Episode::fault);
    }

    /** What still holds work up, if anything does. */
    public Optional<Event> hindrance() {
        return episodes.values().stream()
                .flatMap(episode -> episode.hindrance().stream())
                .findFirst();
    }

    /** What best explains a failure on this host: the error that it last heard of, or else the run's first trouble. */
    public Chain chainFor(@Nullable String host) {
        return Optional.ofNullable(brokeInvariant)
                .or(() -> Optional.ofNullable(lastTold.get(host)))
                .or(() -> Optional.ofNullable(firstFailed))
                .or(() -> episodes.values().stream()
                        .filter(episode -> episode.hindrance().isPresent())
                        .findFirst())
                .or(() -> episodes.values().stream().findFirst())
                .map(episode -> new Chain(Stream.concat(episode.links().stream(), injectionsOnHosts())
                        .toList()))
                .orElse(Chain.NONE);
    }

    /** A crash or a dead link belongs to no connection, and its victims only see silence. */
    private Stream<Chain.Link> injectionsOnHosts() {
        return episodes.values().stream()
                .flatMap(episode -> episode.links().stream())
                .filter(link -> link.event().detail() instanceof WireEvent.Injected
                        && link.event().origin().connection() == null);
    }

    private void onTrouble(Event event, Role role) {
        Episode episode = open(event.origin());
        if (event.detail() instanceof HostEvent.InvariantBroken) {
            episode.add(event, role);
            runUpTo(event).forEach(episode::addCause);
            brokeInvariant = requireNonNullElse(brokeInvariant, episode);
        } else if (!(event.detail() instanceof HostEvent.ConnectionFailed && episode.hasFaultAt(event.origin()))) {
            // A connection's failure would only say again what its fault has said.
            boolean failedBefore = episode.fault().isPresent();
            if (episode.add(event, role) && !failedBefore) {
                causesOf(event).forEach(episode::addCause);
            }
            firstFailed = firstFailed == null && role == Role.FAULT ? episode : firstFailed;
        }
    }

    private void onConsequence(Event event) {
        Event.Detail detail = event.detail();
        // A resend may be the only sign of a peer that has gone.
        Episode episode =
                detail instanceof WireEvent.Sent sent && sent.transmission() == WireEvent.Transmission.RETRANSMISSION
                        ? open(event.origin())
                        : episodeOf(event.origin());
        if (episode != null && (episode.fault().isPresent() || detail instanceof WireEvent)) {
            episode.add(event, Role.CONSEQUENCE);
            if (detail instanceof WorkCompletion || detail instanceof CmEvent || detail instanceof AsyncEvent) {
                lastTold.put(event.origin().host(), episode);
            }
        }
    }

    private void onSuccess(Origin origin) {
        Episode episode = episodeOf(origin);
        if (episode != null && episode.isOverAfterSuccessAt(origin)) {
            episodes.values().remove(episode);
        }
    }

    private @Nullable Episode episodeOf(Origin origin) {
        return episodes.isEmpty() ? null : episodes.get(keyOf(origin));
    }

    private static Object keyOf(Origin origin) {
        return origin.connection() == null ? origin : origin.connection();
    }

    /** If there are too many, the oldest makes room, unless it has the first fault. */
    private Episode open(Origin origin) {
        if (episodes.size() == MOST_EPISODES && episodeOf(origin) == null) {
            episodes.values().stream()
                    .filter(episode -> !episode.equals(firstFailed))
                    .findFirst()
                    .ifPresent(episodes.values()::remove);
        }
        return episodes.computeIfAbsent(keyOf(origin), unused -> new Episode());
    }

    /** Back to the call that began it, without the driver's part. */
    private List<Event> causesOf(Event effect) {
        List<Event> causes = new ArrayList<>();
        Optional<Event> cause = find(effect);
        for (int steps = 0; cause.isPresent() && steps < MOST_CAUSES; steps++) {
            Event event = cause.get();
            Role role = Role.of(event.detail());
            if (role != Role.ROUTINE || event.detail() instanceof WireEvent.Sent) {
                causes.add(event);
            }
            cause = role == Role.CALL ? Optional.empty() : find(event);
        }
        return causes;
    }

    /** An invariant breaks in a race, whose other side is no cause. So this gives the connection's latest steps. */
    private List<Event> runUpTo(Event broken) {
        return Stream.concat(events.all(), calls.all())
                .filter(event -> keyOf(event.origin()).equals(keyOf(broken.origin())))
                .filter(event -> Role.of(event.detail()) != Role.ROUTINE
                        || event.detail() instanceof Progress.EndpointMoved
                        || (event.detail() instanceof WireEvent.Sent sent
                                && sent.packet().op() != Op.TCP_ACK))
                .sorted(comparing(event -> -event.id().number()))
                .skip(1)
                .limit(MOST_CAUSES)
                .toList();
    }

    private Optional<Event> find(Event effect) {
        return events.find(effect.cause()).or(() -> calls.find(effect.cause()));
    }
}
