package io.qpsim.scenarios.internal.run;

import static java.util.stream.Collectors.joining;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.cause.Chain;
import io.qpsim.scenarios.internal.cause.Diagnosis;
import io.qpsim.scenarios.internal.cause.History;
import io.qpsim.trace.Event;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Node;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.SimulatorBug;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs one scenario once, and judges it. */
public final class Runner {

    private static final int MOST_WAITS_LISTED = 12;

    private final Scenario scenario;
    private final Simulation simulation;
    private final Referee referee;
    private final Programs programs;
    private final History history = new History();
    private final List<Player> players = new ArrayList<>();
    private final Optional<PeerWatch> peers;
    private long ignoredErrors;

    private Runner(Scenario scenario, Simulation simulation, Programs.Terminal terminal) {
        programs = new Programs(terminal, () -> !anyoneWaits());
        this.scenario = scenario;
        this.simulation = simulation;
        referee = new Referee(scenario, simulation);
        peers = scenario.live()
                ? Optional.of(new PeerWatch(scenario.hosts().get(0).name(), this::anyoneWaits))
                : Optional.empty();
    }

    /** {@code attach} may add observers before anything happens. */
    public static Result run(Scenario scenario, long seed, boolean concurrent, Consumer<Simulation> attach) {
        return run(scenario, seed, concurrent, Programs.Terminal.NONE, attach);
    }

    public static Result run(
            Scenario scenario, long seed, boolean concurrent, Programs.Terminal terminal, Consumer<Simulation> attach) {
        Simulation.Builder builder = Simulation.builder()
                .transport(scenario.transport())
                .seed(seed)
                .strategy(scenario.strategy())
                .jitter(scenario.jitter())
                .dmaDelay(scenario.dmaDelay())
                .link(scenario.link())
                .timeLimit(scenario.timeLimit())
                .concurrent(concurrent)
                .live(scenario.live());
        scenario.network().ifPresent(builder::network);
        try (Simulation simulation = builder.build();
                SideChannels sideChannels = scenario.live() ? new LiveSideChannels() : new SimulatedSideChannels()) {
            attach.accept(simulation);
            Runner runner = new Runner(scenario, simulation, terminal);
            Optional<Failure> failure = runner.play(sideChannels).map(runner::withSilence);
            Optional<Diagnosis> diagnosis = failure.map(
                    found -> runner.history.diagnose(found.host(), found.surprise(), runner.referee::hasObserved));
            return new Result(
                    scenario,
                    seed,
                    simulation.nowNanos(),
                    simulation.packets(),
                    simulation.traceHash(),
                    new Measurements(simulation.work(), simulation.switchPorts()),
                    runner.referee.terminates(),
                    failure.map(found -> found.with(diagnosis.orElseThrow())),
                    diagnosis.map(Diagnosis::chain).orElse(Chain.NONE),
                    runner.unfinished(),
                    runner.referee.faults(),
                    runner.programs.outcomes(scenario.hosts().stream()
                            .map(Scenario.HostPlan::name)
                            .toList()),
                    simulation.findings(),
                    failure.isEmpty() ? runner.ignoredErrors : 0,
                    Result.Flags.NONE,
                    Optional.empty());
        }
    }

    private List<Result.Unfinished> unfinished() {
        return players.stream().flatMap(player -> player.unfinished().stream()).toList();
    }

    /** The callbacks and observers are ours, so what they throw is our bug. */
    private Simulation.Outcome ours(Supplier<Simulation.Outcome> run) {
        try {
            return run.get();
        } catch (RuntimeException | Error thrown) {
            throw thrown instanceof SimulatorBug bug ? bug : new SimulatorBug(simulation.seed(), thrown);
        }
    }

    /**
     * A crash that comes when all else is over would turn a run that is stuck into a pass. Outages, deadlines and
     * sleeps that lead to nothing cannot end a wait, so their timers do not count.
     */
    private void onCrash(Event crash) {
        if (!scenario.live()
                && players.stream()
                        .allMatch(player -> player.name().equals(crash.origin().host())
                                ? player.waitsForOthers()
                                : player.hasOnlySleepsLeft())
                && simulation.runningTimers()
                        <= players.stream().mapToLong(Player::runningTimeouts).sum()) {
            waiting(
                            Failure.Kind.STUCK,
                            "nothing but the crash at " + Units.format(crash.timeNanos()) + " was left to end a wait")
                    .ifPresent(referee::fail);
        }
    }

    private Optional<Failure> play(SideChannels sideChannels) {
        // As one observer, for a call that could go to any of several is slow.
        simulation.observe(event -> {
            referee.accept(event);
            history.accept(event);
            if (event.detail() instanceof WireEvent.Injected injected
                    && injected.what().equals("crash")) {
                onCrash(event);
            }
        });
        peers.ifPresent(simulation::observe);
        Board board = new Board();
        board.put(
                SideChannels.OF_THE_RUN,
                scenario.commands().isEmpty() ? sideChannels : new LinkSideChannels(this::nodeAt));
        if (!scenario.commands().isEmpty()) {
            simulation.observe(programs);
        }
        for (Scenario.HostPlan host : scenario.hosts()) {
            Heap.check(players.size());
            host.link().ifPresent(link -> simulation.setLink(host.name(), link));
            try {
                Node node = host.profile()
                        .<Node>map(profile -> simulation.addHost(host.name(), host.address(), profile))
                        .orElseGet(() -> simulation.addRawHost(host.name(), host.address()));
                players.add(new Player(programs, referee, simulation, board, node, host));
            } catch (VerbsException noSocket) {
                return Optional.of(new Failure(
                        Failure.Kind.EXPECTATION,
                        host.name(),
                        host.line(),
                        "address",
                        String.valueOf(noSocket.getMessage())));
            }
        }
        scenario.faults().forEach(referee::inject);
        players.forEach(Player::begin);

        Simulation.Outcome outcome = ours(() -> simulation.run(this::anyoneWaits));
        ignoredErrors = referee.unobservedErrors(failed -> !programs.areConcernedBy(failed));
        Optional<Failure> ofADaemon = programs.failureOfADaemon(false);
        if (ofADaemon.isPresent() && outcome != Simulation.Outcome.INVARIANT_BROKEN) {
            return ofADaemon;
        }
        if (outcome != Simulation.Outcome.IDLE) {
            return cutShort(outcome).or(referee::unfiredFault).or(referee::unmetExpectation);
        }
        return waiting(Failure.Kind.STUCK, "nothing is left that could end a wait")
                .map(stuck -> referee.unfiredFault()
                        .map(unfired -> stuck.and("and " + unfired.message()))
                        .orElse(stuck))
                .or(referee::unfiredFault)
                .or(() -> players.stream()
                        .flatMap(player -> player.missedReboot().stream())
                        .findFirst())
                .or(referee::unmetExpectation)
                .or(() -> programs.failureOfADaemon(true))
                .or(() -> referee.unobservedError(this::mustBeObserved))
                .or(this::findingIfStrict)
                .or(this::tearDown);
    }

    private Optional<Failure> findingIfStrict() {
        return simulation.findings().stream()
                .filter(any -> scenario.isStrict())
                .findFirst()
                .map(finding -> new Failure(
                        Failure.Kind.EXPECTATION,
                        finding.origin().host(),
                        null,
                        "strict",
                        "the run is strict, and has a finding at " + finding));
    }

    private boolean anyoneWaits() {
        return !players.stream().allMatch(Player::hasEnded);
    }

    private boolean mustBeObserved(Event failure) {
        ConnectionId connection = failure.origin().connection();
        return !programs.areConcernedBy(failure)
                && (connection == null
                        || peers.map(live -> live.concernsTheScenario(connection))
                                .orElse(true));
    }

    private Node nodeAt(Ipv4Address address) {
        return players.stream()
                .map(Player::node)
                .filter(node -> node.address().equals(address))
                .findFirst()
                .orElseThrow();
    }

    private Optional<Failure> tearDown() {
        Simulation.Outcome outcome = ours(simulation::tearDown);
        // A live peer may never answer what tear-down sends.
        if (outcome != Simulation.Outcome.IDLE && outcome != Simulation.Outcome.TIME_LIMIT) {
            return cutShort(outcome);
        }
        return scenario.expect()
                .invariant()
                .map(expected -> Failure.expectation(
                        expected.line(),
                        "invariant",
                        "expected the invariant " + names(expected) + " to break, but all held"));
    }

    /** Empty if it was the invariant that the scenario expects. */
    private Optional<Failure> cutShort(Simulation.Outcome outcome) {
        if (outcome == Simulation.Outcome.INVARIANT_BROKEN) {
            Event event = simulation.brokenInvariant().orElseThrow();
            HostEvent.InvariantBroken broken = (HostEvent.InvariantBroken) event.detail();
            Optional<Scenario.ExpectedInvariant> expected = scenario.expect().invariant();
            return expected.filter(wanted -> wanted.anyOf().contains(broken.invariant()))
                            .isPresent()
                    ? referee.stepFailure()
                    : Optional.of(new Failure(
                            Failure.Kind.INVARIANT,
                            event.origin().host(),
                            expected.map(Scenario.ExpectedInvariant::line).orElse(null),
                            broken.invariant().toString(),
                            expected.map(wanted -> "expected " + names(wanted) + " to break, but ")
                                            .orElse("") + broken.describe() + ", at "
                                    + Units.format(event.timeNanos())));
        }
        String limit = outcome == Simulation.Outcome.TIME_LIMIT
                ? "the time limit of " + Units.format(scenario.timeLimit().toNanos()) + " ran out"
                : outcome == Simulation.Outcome.STOPPED
                        ? "the run was interrupted"
                        : "ten million events passed while virtual time stood still";
        return referee.stepFailure()
                .or(() -> waiting(Failure.Kind.LIMIT, limit))
                .or(() -> Optional.of(new Failure(
                        Failure.Kind.LIMIT,
                        null,
                        null,
                        "time_limit",
                        limit + ": every step has ended, but "
                                + (scenario.live()
                                        ? "a connection is not yet quiet"
                                        : "these are still due: " + String.join(", ", simulation.pendingTimers()))
                                + (outcome == Simulation.Outcome.STOPPED ? "" : "; raise time_limit"))));
    }

    /** Says who waits for what, if anyone does. */
    private Optional<Failure> waiting(Failure.Kind kind, String headline) {
        Map<Activity.Wait, List<String>> waiters = new LinkedHashMap<>();
        players.forEach(player -> player.waits()
                .forEach(wait -> waiters.computeIfAbsent(wait, unused -> new ArrayList<>())
                        .add(player.name())));
        if (waiters.isEmpty()) {
            return Optional.empty();
        }
        List<String> waits = waiters.entrySet().stream()
                .map(alike -> describe(alike.getKey(), alike.getValue()))
                .toList();
        String more =
                waits.size() > MOST_WAITS_LISTED ? "; and " + (waits.size() - MOST_WAITS_LISTED) + " more wait" : "";
        Map.Entry<Activity.Wait, List<String>> first =
                waiters.entrySet().iterator().next();
        return Optional.of(new Failure(
                kind,
                first.getValue().get(0),
                first.getKey().line(),
                first.getKey().step(),
                waits.stream().limit(MOST_WAITS_LISTED).collect(joining("; ", headline + ": ", more))));
    }

    private static String describe(Activity.Wait wait, List<String> hosts) {
        return hosts.get(0) + " (line " + wait.line() + ") waits for " + wait.what()
                + (hosts.size() == 1 ? "" : " (and " + (hosts.size() - 1) + " more like it)");
    }

    private Failure withSilence(Failure failure) {
        return peers.flatMap(PeerWatch::silence).map(failure::and).orElse(failure);
    }

    private static String names(Scenario.ExpectedInvariant expected) {
        return expected.anyOf().stream().map(String::valueOf).collect(joining(" or "));
    }
}
