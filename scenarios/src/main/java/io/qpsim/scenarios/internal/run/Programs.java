package io.qpsim.scenarios.internal.run;

import io.qpsim.trace.Event;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** The programs of one run. It is a monitor. */
public final class Programs implements Consumer<Event> {
    /** How long programs that nothing waits for may go on once every step has ended. */
    private static final long GRACE_NANOS = 10_000_000;

    /** Where the programs' output is shown as it comes, and whether they get this process's standard input. */
    public record Terminal(BiConsumer<String, String> onOutput, boolean givesInput) {
        public static final Terminal NONE = new Terminal((host, text) -> {}, false);
    }

    /** How one went. It has no status if it was stopped. */
    public record Outcome(String host, Command command, OptionalInt status, String output) {}

    private record Started(Host host, Program program, Function<Program, Optional<String>> verdict, int line) {}

    private final Terminal terminal;
    private final BooleanSupplier stepsHaveEnded;
    private final List<Started> started = new ArrayList<>();
    private long stopAt = Long.MAX_VALUE;
    private boolean haveBeenStopped;
    private boolean hasDaemon;

    Programs(Terminal terminal, BooleanSupplier stepsHaveEnded) {
        this.terminal = terminal;
        this.stepsHaveEnded = stepsHaveEnded;
    }

    Program start(
            Host host, Command command, Consumer<String> watch, Function<Program, Optional<String>> verdict, int line) {
        Command shown = command.onOutput(watch.andThen(text -> terminal.onOutput.accept(host.name(), text)));
        Program program = host.exec(terminal.givesInput ? shown.withStandardInput() : shown);
        synchronized (this) {
            started.add(new Started(host, program, verdict, line));
            hasDaemon |= command.isDaemon();
        }
        return program;
    }

    /** Daemons that keep each other busy would never let the run be idle. */
    @Override
    public synchronized void accept(Event event) {
        if (!hasDaemon || haveBeenStopped) {
            return;
        }
        if (stopAt == Long.MAX_VALUE && stepsHaveEnded.getAsBoolean()) {
            stopAt = event.timeNanos() + GRACE_NANOS;
        }
        if (event.timeNanos() > stopAt) {
            haveBeenStopped = true;
            started.forEach(each -> each.host.execute(each.program::kill));
        }
    }

    /** That of the first daemon that has ended wrongly; or if the run {@code isOver}, whose output lacks something. */
    Optional<Failure> failureOfADaemon(boolean isOver) {
        return all().stream()
                .filter(each -> each.program.command().isDaemon()
                        && (isOver
                                || each.program.exitStatus().isPresent()
                                || each.program.failure().isPresent()))
                .flatMap(each -> each
                        .verdict
                        .apply(each.program)
                        .map(problem ->
                                new Failure(Failure.Kind.EXPECTATION, each.host.name(), each.line, "exec", problem))
                        .stream())
                .findFirst();
    }

    /** A program's exit status is its own judgement of its errors. */
    boolean areConcernedBy(Event failure) {
        return all().stream().anyMatch(each -> each.program.isConcernedBy(failure));
    }

    /** In the order of these hosts, and on each in the order of their starts. */
    List<Outcome> outcomes(List<String> hosts) {
        return all().stream()
                .sorted(Comparator.comparingInt(each -> hosts.indexOf(each.host.name())))
                .map(each -> new Outcome(
                        each.host.name(), each.program.command(), each.program.exitStatus(), each.program.output()))
                .toList();
    }

    private synchronized List<Started> all() {
        return List.copyOf(started);
    }
}
