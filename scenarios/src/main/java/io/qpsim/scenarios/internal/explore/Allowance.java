package io.qpsim.scenarios.internal.explore;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.Rules;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.trace.Event;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Watches one run with chaos, and tells a failure that no correct program could have avoided. */
final class Allowance implements Consumer<Event> {
    private static final Rule RETRIES_USED_UP = Rules.req(7);
    private static final Rule NO_QP_TO_TAKE_IT = Rules.pkt(5);

    /** A run that fails this ends before tear-down, whose resets are not the scenario's doing. */
    private static final Scenario.Expectations NEVER_MET = new Scenario.Expectations(
            List.of(new Scenario.Watch<>(0, "", packet -> false, packet -> Optional.empty(), Optional.empty())),
            List.of(),
            List.of(),
            Optional.empty());

    private final Set<String> lostFarewells = new HashSet<>();
    private boolean peerHasLeft;
    private Optional<Event.Detail> firstFault = Optional.empty();

    @Override
    public void accept(Event event) {
        if (isFault(event.detail())) {
            firstFault = firstFault.or(() -> Optional.of(event.detail()));
        } else if (event.detail() instanceof WireEvent.Dropped dropped) {
            peerHasLeft |= dropped.rules().contains(NO_QP_TO_TAKE_IT);
        } else if (event.detail() instanceof WireEvent.Sent sent
                && sent.packet().op() == Op.CM_DREQ) {
            String farewell = sent.packet().from() + " " + sent.packet().connection();
            if (sent.transmission() != WireEvent.Transmission.FIRST) {
                lostFarewells.remove(farewell);
            } else if (!sent.faults().isEmpty()) {
                lostFarewells.add(farewell);
            }
        }
    }

    /** A broken invariant is never excused, and nor is a seed that fails without chaos too. */
    boolean excuses(Failure failure, Scenario scenario, Yaml tree, long seed) {
        return failure.kind() != Failure.Kind.INVARIANT
                && (lostLastWord(failure) || countsOnTheNetwork(scenario, tree) || provokesAnError(scenario, seed))
                && calmly(scenario, seed).isEmpty();
    }

    /** Nobody repeats the last ACK of a QP that has been disconnected, or the DREQ of one that has been destroyed. */
    private boolean lostLastWord(Failure failure) {
        return firstFault
                .map(first -> peerHasLeft
                        && first instanceof HostEvent.Faulted fault
                        && fault.rules().contains(RETRIES_USED_UP))
                .orElse(failure.kind() == Failure.Kind.STUCK && !lostFarewells.isEmpty());
    }

    /** Its own faults and raw hosts count on which packet comes when, and the rest on how long things take. */
    private static boolean countsOnTheNetwork(Scenario scenario, Yaml tree) {
        return !scenario.faults().isEmpty()
                || scenario.expect().invariant().isPresent()
                || scenario.hosts().stream().anyMatch(host -> host.profile().isEmpty())
                || Stream.of("inject", "expect_quiet", "timeout", "retries", "syn_retries")
                        .anyMatch(key -> Trees.mentions(tree, key))
                || Stream.of("retry_cnt", "rnr_retry")
                        .anyMatch(key -> Trees.has(tree, key, count -> !count.equals("7")));
    }

    /** A fatal NAK, a REJ and a reset are each sent once, so loss changes how a connection fails. */
    private static boolean provokesAnError(Scenario scenario, long seed) {
        Scenario cutShort = new Scenario(
                scenario.file(),
                scenario.name(),
                scenario.covers(),
                scenario.transport(),
                scenario.live(),
                scenario.seed(),
                scenario.strategy(),
                scenario.jitter(),
                scenario.link(),
                scenario.timeLimit(),
                scenario.hosts(),
                scenario.faults(),
                NEVER_MET,
                scenario.ignoreUnobserved());
        boolean[] provoked = {false};
        ScenarioSubject.play(
                cutShort,
                seed,
                simulation -> simulation.observe(event -> provoked[0] |= isFault(event.detail())
                        || (event.detail() instanceof WireEvent.Sent sent
                                && sent.packet().op() == Op.CM_REJ)));
        return provoked[0];
    }

    private static boolean isFault(Event.Detail detail) {
        return detail instanceof HostEvent.Faulted || detail instanceof HostEvent.ConnectionFailed;
    }

    private static Optional<Failure> calmly(Scenario scenario, long seed) {
        return ScenarioSubject.play(scenario, seed, simulation -> {});
    }
}
