package io.qpsim.scenarios.internal.explore;

import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.WireEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * What a failure depends on, where no run that passes can show it: the calls and packets of the connection that it is
 * about, or if that is not known of all, and the steps there that had yet to run.
 */
final class FailureContext implements Consumer<Event> {
    private record Summary(Optional<String> failure, List<Long> stories, List<Result.Unfinished> stepsToCome) {}

    /** By QP, since a receive may be posted before the connection is made; or else by connection or host. */
    private final Map<Origin, OrderDigest> stories = new HashMap<>();

    private final Map<ConnectionId, Set<Origin>> parties = new HashMap<>();

    @Override
    public void accept(Event event) {
        Event.Detail detail = event.detail();
        Origin origin = event.origin();
        Origin teller = origin.qp() == null ? origin : origin.withConnection(null);
        if (origin.connection() != null) {
            parties.computeIfAbsent(origin.connection(), unused -> new HashSet<>())
                    .addAll(List.of(teller, Origin.of(origin.host())));
        }
        if (detail instanceof HostEvent || detail instanceof WireEvent) {
            stories.computeIfAbsent(teller, unused -> new OrderDigest()).accept(event);
        }
    }

    Object of(Result result) {
        Optional<Set<Origin>> concerned =
                result.failure().flatMap(Failure::connection).map(parties::get);
        Predicate<Origin> matters =
                origin -> concerned.map(set -> set.contains(origin)).orElse(true);
        return new Summary(
                result.failure()
                        .map(failure -> failure.line() + " " + failure.host() + " "
                                + failure.problem().replaceAll("0x\\p{XDigit}+|[\\d.]+[mun]?s\\b|:\\d+", "#")),
                stories.entrySet().stream()
                        .filter(story -> matters.test(story.getKey()))
                        .map(story -> story.getValue().digest())
                        .sorted()
                        .toList(),
                result.unfinished().stream()
                        .filter(left -> !left.step().isExpectation() && matters.test(Origin.of(left.host())))
                        .toList());
    }
}
