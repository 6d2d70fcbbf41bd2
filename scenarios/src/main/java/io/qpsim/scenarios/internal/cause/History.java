package io.qpsim.scenarios.internal.cause;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.streams.internal.model.NetworkTrouble;
import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Invariant;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.WireEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps what it takes to explain a failure, in bounded memory. While all goes well, an event costs one store. */
public final class History implements Consumer<Event> {
    private static final int MOST_EPISODES = 256;

    private static final int MOST_STALLS = 3;

    private final Causes causes = new Causes();
    private final Outages outages = new Outages();
    private final OpenRequests requests = new OpenRequests();
    /** By connection, or by origin where there is none. */
    private final Map<Object, Episode> episodes = new LinkedHashMap<>();
    /** The episode whose error each host's application was last told of. */
    private final Map<String, Episode> lastTold = new LinkedHashMap<>();

    /** The latest links to be held back for long. They belong to no connection, whose ends only see silence. */
    private final ArrayDeque<Event> stalls = new ArrayDeque<>();

    /** The host that last heard of an error or a disconnect. */
    private @Nullable String lastInformed;

    private @Nullable Episode firstFailed;
    private @Nullable Episode brokeInvariant;

    @Override
    public void accept(Event event) {
        Role role = Role.of(event.detail());
        causes.add(event, role);
        switch (role) {
            case INJECTION, MISUSE, HINDRANCE, FAULT -> onTrouble(event, role);
            case CONSEQUENCE -> onConsequence(event);
            case SUCCESS -> onSuccess(event.origin());
            case CALL -> requests.onCall(event);
            case ROUTINE -> {}
        }
        if (!episodes.isEmpty() && event.detail() instanceof WireEvent.Dropped) {
            onDrop(event);
        }
    }

    /**
     * Chooses the trouble that best explains a failure on this host.
     *
     * @param surprise the completion or event that a step did not expect, if that is how it failed
     * @param expected whether the scenario has seen and accepted the failure of a connection
     */
    public Diagnosis diagnose(
            @Nullable String host, Optional<Event.Detail> surprise, Predicate<ConnectionId> expected) {
        Optional<Episode> episode = Optional.ofNullable(brokeInvariant)
                .or(() -> surprise.isPresent() ? episodeOf(surprise.get()) : likeliest(host, expected))
                // A datagram's sender and receiver share no connection.
                .or(() -> surprise.filter(item -> Role.of(item) == Role.SUCCESS)
                        .flatMap(item -> firstMisused(episodes.values())));
        List<Chain.Link> links = new ArrayList<>();
        episode.ifPresent(chosen -> links.addAll(chosen.links()));
        if (episode.flatMap(Episode::fault).isEmpty()) {
            // A disconnect or a move to ERR is no fault, but it flushes all the same.
            surprise.flatMap(causes::eventOf)
                    .or(() -> surprise.isEmpty() && episode.isEmpty() ? causes.disconnectOf(host) : Optional.empty())
                    .filter(told -> Role.of(told.detail()) == Role.CONSEQUENCE)
                    .ifPresent(told -> Stream.concat(causes.of(told).stream(), Stream.of(told))
                            .forEach(event -> links.add(new Chain.Link(event, 0))));
        }
        if (!links.isEmpty()) {
            injectionsOnHosts().forEach(links::add);
            stalls.forEach(stall -> links.add(new Chain.Link(stall, 0)));
        }
        Chain chain = new Chain(withoutPastOutages(links));
        Optional<Event> fault = chain.first(Role.FAULT);
        // Resends that were dropped are the cause of the fault that follows them.
        Optional<Event> hindrance = fault.isEmpty()
                ? episode.flatMap(Episode::hindrance)
                : chain.first(Role.HINDRANCE)
                        .filter(drop -> drop.id().number() < fault.get().id().number());
        return new Diagnosis(chain, fault, chain.first(Role.MISUSE).or(() -> hindrance));
    }

    /** For a test, which says neither where it failed nor what it expected. */
    public Chain chain() {
        return diagnose(lastInformed, Optional.empty(), connection -> false).chain();
    }

    /** An outage has no part in work that began after it, nor in a request that got through and was left unanswered. */
    private List<Chain.Link> withoutPastOutages(List<Chain.Link> links) {
        List<Event> events = links.stream().map(Chain.Link::event).toList();
        Optional<Event> start = events.stream()
                .filter(OpenRequests::isUnanswered)
                .findFirst()
                .or(() -> events.stream()
                        .filter(event -> !(event.detail() instanceof WireEvent.Injected))
                        .min(comparing(event -> event.id().number()))
                        .filter(first -> Role.of(first.detail()) == Role.CALL));
        return links.stream()
                .filter(link ->
                        start.filter(first -> isPast(link.event(), first)).isEmpty())
                .toList();
    }

    private boolean isPast(Event event, Event start) {
        return event.detail() instanceof WireEvent.Dropped drop
                ? drop.reason() == WireEvent.DropReason.LINK_DOWN
                        && event.id().number() < start.id().number()
                : outages.wasOverBefore(event, start);
    }

    /**
     * The error that this host last heard of; or else the first fault, the first hindrance, or whatever was injected.
     */
    private Optional<Episode> likeliest(@Nullable String host, Predicate<ConnectionId> expected) {
        List<Episode> suspects = episodes.entrySet().stream()
                .filter(entry -> !(entry.getKey() instanceof ConnectionId connection && expected.test(connection)))
                .map(Map.Entry::getValue)
                .toList();
        return Optional.ofNullable(lastTold.get(host))
                .filter(suspects::contains)
                .or(() -> suspects.stream()
                        .filter(episode -> episode.fault().isPresent())
                        .min(comparing(
                                episode -> episode.fault().orElseThrow().id().number())))
                .or(() -> firstMisused(suspects))
                .or(() -> suspects.stream()
                        .filter(episode -> episode.hindrance().isPresent())
                        .findFirst())
                .or(() -> suspects.stream().findFirst());
    }

    private static Optional<Episode> firstMisused(Collection<Episode> suspects) {
        return suspects.stream().filter(episode -> episode.misuse().isPresent()).findFirst();
    }

    /** That of a completion or an event that an application has polled. */
    public static Optional<ConnectionId> connectionOf(Event.Detail item) {
        if (item instanceof WorkCompletion completion) {
            return completion.qp().connection();
        }
        if (item instanceof AsyncEvent async) {
            return async.qp().flatMap(QueuePair::connection);
        }
        return item instanceof CmEvent cm ? Optional.of(cm.connection()) : Optional.empty();
    }

    /** A completion may be polled long after its event has been forgotten. */
    private Optional<Episode> episodeOf(Event.Detail surprise) {
        return causes.eventOf(surprise)
                .map(event -> Episode.keyOf(event.origin()))
                .or(() -> connectionOf(surprise))
                .map(episodes::get);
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
        outages.onInjected(event);
        if (event.detail() instanceof NetworkTrouble && stalls.add(event) && stalls.size() > MOST_STALLS) {
            stalls.remove();
        }
        if (event.detail() instanceof HostEvent.InvariantBroken broken) {
            episode.add(event, role);
            causes.runUpTo(event).forEach(episode::addCause);
            if (broken.invariant() == Invariant.NO_LEAK && event.origin().connection() == null) {
                stepsToLeak(event).forEach(episode::addCause);
            }
            brokeInvariant = requireNonNullElse(brokeInvariant, episode);
        } else if (!(repeatsItsFault(event.detail()) && episode.hasFaultAt(event.origin()))) {
            boolean failedBefore = episode.fault().isPresent();
            if (episode.add(event, role) && !failedBefore) {
                causes.of(event).forEach(episode::addCause);
            }
            firstFailed = firstFailed == null && role == Role.FAULT ? episode : firstFailed;
        }
    }

    /** A leak shows only at tear-down. It began on the connection that it was taken for, or else on one that failed. */
    private List<Event> stepsToLeak(Event leak) {
        return causes.connectionOfLeak(leak)
                .or(() -> Optional.ofNullable(firstFailed)
                        .flatMap(Episode::fault)
                        .map(fault -> fault.origin().connection()))
                .map(connection -> causes.stepsOf(leak.origin().host(), connection))
                .orElse(List.of());
    }

    /** After a fault at the same place, these only say again, and less well, what it has said. */
    private static boolean repeatsItsFault(Event.Detail detail) {
        return detail instanceof HostEvent.ConnectionFailed || detail instanceof WireEvent.Dropped;
    }

    private void onConsequence(Event event) {
        Event.Detail detail = event.detail();
        if (detail instanceof CmEvent cm) {
            requests.onCmEvent(event, cm)
                    .ifPresent(unanswered -> open(event.origin()).add(unanswered, Role.HINDRANCE));
            if (cm.type() == CmEventType.DISCONNECTED && lastTold.isEmpty()) {
                lastInformed = event.origin().host();
            }
        }
        // A resend may be the only sign of a peer that has gone.
        Episode episode = isResend(detail) ? open(event.origin()) : episodeOf(event.origin());
        if (episode != null && (episode.fault().isPresent() || detail instanceof WireEvent)) {
            episode.add(event, Role.CONSEQUENCE);
            if (detail instanceof WorkCompletion || detail instanceof CmEvent || detail instanceof AsyncEvent) {
                lastTold.put(event.origin().host(), episode);
                lastInformed = event.origin().host();
            }
        }
    }

    /** A sender whose resends go unanswered sees only silence. The peer's reason for dropping them is its cause. */
    private void onDrop(Event drop) {
        causes.causeOf(drop)
                .filter(packet -> isResend(packet.detail()))
                .map(resend -> episodeOf(resend.origin()))
                .filter(senders -> Role.of(drop.detail()) == Role.ROUTINE || !senders.equals(episodeOf(drop.origin())))
                .filter(senders -> !drop.detail().equals(new WireEvent.Dropped(WireEvent.DropReason.FAULT)))
                .ifPresent(senders -> senders.add(drop, Role.CONSEQUENCE));
    }

    private static boolean isResend(Event.Detail detail) {
        return detail instanceof WireEvent.Sent sent && sent.transmission() == WireEvent.Transmission.RETRANSMISSION;
    }

    private void onSuccess(Origin origin) {
        Episode episode = episodeOf(origin);
        if (episode != null && episode.isOverAfterSuccessAt(origin)) {
            episodes.values().remove(episode);
        }
    }

    private @Nullable Episode episodeOf(Origin origin) {
        return episodes.isEmpty() ? null : episodes.get(Episode.keyOf(origin));
    }

    /** If there are too many, the oldest makes room, unless it has the first fault. */
    private Episode open(Origin origin) {
        if (episodes.size() == MOST_EPISODES && episodeOf(origin) == null) {
            episodes.values().stream()
                    .filter(episode -> !episode.equals(firstFailed))
                    .findFirst()
                    .ifPresent(episodes.values()::remove);
        }
        return episodes.computeIfAbsent(Episode.keyOf(origin), unused -> new Episode());
    }
}
