package io.qpsim.scenarios.internal.run;

import static java.util.Objects.requireNonNull;

import io.qpsim.trace.Event;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.Node;
import io.qpsim.verbs.Program;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.RawHost;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Packet;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one host's steps, in that host's callbacks. */
public final class Player {
    private static final long MOST_STEPS_AT_ONE_TIME = 10_000_000;

    private final Programs programs;
    private final Referee referee;
    private final Simulation simulation;
    private final Board board;
    private final Scenario.HostPlan plan;
    private final List<Step.Entry> lostInCrashes = new ArrayList<>(0);
    private Node node;
    private @Nullable Application application;
    private boolean hasRebooted;
    private final ArrayDeque<RawConnection> unaccepted = new ArrayDeque<>(0);
    private final List<RawConnection> rawConnections = new ArrayList<>(0);
    private @Nullable Activity activity;
    private Optional<Event.Detail> lastArrival = Optional.empty();
    private long arrivals;
    private long runningTimeouts;
    private long instant;
    private long stepsAtInstant;

    Player(Programs programs, Referee referee, Simulation simulation, Board board, Node node, Scenario.HostPlan plan) {
        this.plan = plan;
        this.programs = programs;
        this.referee = referee;
        this.simulation = simulation;
        this.board = board;
        this.node = node;
        application = node instanceof Host host ? new Application(host, board) : null;
        activity = plan.steps().start(this);
        if (node instanceof Host host) {
            plan.afterReboot().ifPresent(reboot -> host.onReboot(next -> onReboot(next, reboot.steps())));
        }
    }

    /** A time that is running out. Its end advances the host's steps. */
    public final class Timeout {
        private final Node.Alarm alarm;
        private boolean passed;

        private Timeout(Duration duration) {
            runningTimeouts++;
            alarm = node.after(duration, () -> {
                passed = true;
                runningTimeouts--;
                advance();
            });
        }

        public boolean hasPassed() {
            return passed;
        }

        void cancel() {
            runningTimeouts -= passed ? 0 : 1;
            alarm.cancel();
        }
    }

    public String name() {
        return node.name();
    }

    public Simulation simulation() {
        return simulation;
    }

    public Board board() {
        return board;
    }

    public Application application() {
        return requireNonNull(application);
    }

    /** An object that the step has waited for. */
    public <T> T get(Ref<T> ref) {
        return board.find(ref).orElseThrow();
    }

    public Application.Qp qp(Ref<Application.Qp> ref) {
        return application().qp(ref);
    }

    public RawHost raw() {
        return (RawHost) node;
    }

    public Timeout timeout(Duration duration) {
        return new Timeout(duration);
    }

    /** Waits for something whose name is known only now. */
    public <T> Activity await(Ref<T> ref, Supplier<String> what, Function<T, Activity> then) {
        return Activity.next(what, () -> board.isThere(ref, this) ? board.find(ref) : Optional.empty(), then);
    }

    /** How many completions, events and raw packets have come. */
    public long arrivals() {
        return arrivals;
    }

    public Optional<Event.Detail> lastArrival() {
        return lastArrival;
    }

    /** Takes a completion, event or raw packet that has come and that no step has read. */
    public Optional<String> takeUnread() {
        if (application != null) {
            return application.takeUnread().map(Event.Detail::describe);
        }
        for (Optional<RawConnection> next = raw().accept(); next.isPresent(); next = raw().accept()) {
            unaccepted.add(next.get());
        }
        return Stream.concat(rawConnections.stream(), unaccepted.stream())
                .flatMap(connection -> connection.poll().stream())
                .findFirst()
                .map(Packet::describe);
    }

    /** The oldest connection that a peer has opened to this raw host. */
    public Optional<RawConnection> accept() {
        return Optional.ofNullable(unaccepted.poll()).or(raw()::accept);
    }

    public void keep(RawConnection connection) {
        rawConnections.add(connection);
    }

    /** An expectation has matched an error of this connection. */
    public void observedFailureOf(ConnectionId connection) {
        referee.observed(connection);
    }

    public void observedFailureOf(QueuePair qp) {
        referee.observed(originOf(qp));
    }

    /** The item is the completion or the event that was matched. */
    public void observedFailureOf(QueuePair qp, Event.Detail item) {
        referee.observed(originOf(qp), item);
    }

    private Origin originOf(QueuePair qp) {
        return new Origin(name(), qp.name(), qp.connection().orElse(null));
    }

    /** {@code watch} is shown its output, and {@code verdict} says what is wrong with it. */
    public Program exec(
            Command command, Consumer<String> watch, Function<Program, Optional<String>> verdict, int line) {
        return programs.start(application().host, command, watch, verdict, line);
    }

    public void inject(Scenario.PlannedFault fault) {
        referee.inject(fault);
    }

    /** Steps that make no event would otherwise escape the simulation's own limit. */
    public void countStep() {
        stepsAtInstant = simulation.nowNanos() == instant ? stepsAtInstant + 1 : 0;
        instant = simulation.nowNanos();
        if (stepsAtInstant > MOST_STEPS_AT_ONE_TIME) {
            throw new StepFailure(Failure.Kind.LIMIT, "ten million steps ran while virtual time stood still");
        }
    }

    Node node() {
        return node;
    }

    void begin() {
        node.onReady(this::advance);
        node.onArrival(item -> {
            if (!Application.isOfThePort(item)) {
                arrivals++;
                lastArrival = Optional.of(item);
            }
        });
        wake();
    }

    void wake() {
        node.execute(this::advance);
    }

    List<Activity.Wait> waits() {
        return activity == null || node.hasCrashed() ? List.of() : activity.waits();
    }

    boolean hasEnded() {
        return activity == null || node.hasCrashed();
    }

    boolean hasCrashed() {
        return node.hasCrashed();
    }

    /** Whether it has an expectation left, and has for some time been in a wait that no sleep of its own can end. */
    boolean waitsForOthers() {
        return prospect() == Activity.Prospect.WAITS && instant < simulation.nowNanos() && expectsMore();
    }

    /** Whether it will neither do nor check anything more. */
    boolean hasOnlySleepsLeft() {
        if (hasCrashed()) {
            return plan.afterReboot().isEmpty();
        }
        return hasEnded() || (prospect() == Activity.Prospect.ENDS && !expectsMore());
    }

    /** How many of its sleeps and deadlines are running. */
    long runningTimeouts() {
        return node.hasCrashed() ? 0 : runningTimeouts;
    }

    private Activity.Prospect prospect() {
        return activity == null || node.hasCrashed() ? Activity.Prospect.ENDS : activity.prospect();
    }

    private boolean expectsMore() {
        return left().stream().anyMatch(Step.Entry::isExpectation);
    }

    /** The steps that have not run to their ends. After a failure of its own, none. */
    List<Step.Entry> left() {
        return activity == null ? List.of() : activity.left();
    }

    List<Result.Unfinished> unfinished() {
        List<Step.Entry> neverBegun = plan.afterReboot()
                .filter(reboot -> !hasRebooted)
                .map(reboot -> reboot.steps().entries())
                .orElse(List.of());
        List<Result.Unfinished> all = new ArrayList<>();
        lostInCrashes.forEach(step -> all.add(new Result.Unfinished(name(), true, step)));
        left().forEach(step -> all.add(new Result.Unfinished(name(), hasCrashed(), step)));
        neverBegun.forEach(step -> all.add(new Result.Unfinished(name(), hasCrashed(), step)));
        return all;
    }

    /** Steps that were to follow a reboot must not pass for having never run. */
    Optional<Failure> missedReboot() {
        return plan.afterReboot()
                .filter(reboot -> !hasRebooted)
                .map(reboot -> new Failure(
                        Failure.Kind.EXPECTATION,
                        name(),
                        reboot.line(),
                        "after_reboot",
                        "the steps of after_reboot never ran; give " + name() + " a crash that ends, with 'for'"));
    }

    private void onReboot(Host host, Step steps) {
        lostInCrashes.addAll(left());
        hasRebooted = true;
        runningTimeouts = 0;
        board.forget(host.name());
        node = host;
        application = new Application(host, board);
        activity = steps.start(this);
        begin();
    }

    private void advance() {
        try {
            if (activity != null && activity.advance()) {
                activity = null;
            }
        } catch (StepFailure failure) {
            activity = null;
            referee.fail(new Failure(
                    failure.kind,
                    name(),
                    failure.line,
                    failure.step,
                    String.valueOf(failure.getMessage()),
                    failure.isWrongData,
                    failure.surprise,
                    Optional.empty()));
        }
    }
}
