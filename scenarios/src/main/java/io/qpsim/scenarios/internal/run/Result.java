package io.qpsim.scenarios.internal.run;

import static java.util.stream.Collectors.joining;

import io.qpsim.scenarios.internal.cause.Chain;
import io.qpsim.scenarios.internal.yaml.Change;
import io.qpsim.trace.Event;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Packet;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * How one run went.
 *
 * @param search how its seed was chosen, if it is of a reproducer
 */
public record Result(
        Scenario scenario,
        long seed,
        long virtualTimeNanos,
        long packets,
        String traceHash,
        Measurements measurements,
        List<Packet> terminates,
        Optional<Failure> failure,
        Chain chain,
        List<Unfinished> unfinished,
        List<Fault> faults,
        List<Programs.Outcome> programs,
        List<Event> findings,
        long ignoredErrors,
        Flags flags,
        Optional<SeedSearch> search) {
    private static final int MOST_LINES_NAMED = 8;
    private static final int MOST_FINDINGS_NAMED = 8;

    /** A step that did not run to its end. */
    public record Unfinished(String host, boolean crashed, Step.Entry step) {}

    /** An expectation that never ran. */
    public record Skip(int line, String why) {}
    /** What {@code qpsim run} was told beyond the scenario and the seed. A replay needs it again.
     *
     * @param execArguments the faults and commands of the {@code qpsim exec} that stands in place of a file, if one does
     */
    public record Flags(
            Optional<String> profile,
            Optional<Path> config,
            boolean concurrent,
            List<Change> sweep,
            List<String> execArguments) {
        public static final Flags NONE = new Flags(Optional.empty(), Optional.empty(), false, List.of(), List.of());

        public boolean isOfExec() {
            return !execArguments.isEmpty();
        }
    }

    public List<Skip> skipped() {
        return Stream.concat(
                        scenario.leftOut().stream(),
                        unfinished.stream()
                                .filter(left -> left.step.isExpectation())
                                .map(left -> new Skip(
                                        left.step.line(), left.crashed ? "the host crashed" : "the run ended first")))
                .toList();
    }

    /** Empty if every expectation ran. */
    public Optional<String> describeSkipped() {
        return describe(skipped());
    }

    public static Optional<String> describe(List<Skip> skipped) {
        if (skipped.isEmpty()) {
            return Optional.empty();
        }
        Map<String, SortedSet<Integer>> lines = new LinkedHashMap<>();
        skipped.forEach(skip ->
                lines.computeIfAbsent(skip.why, unused -> new TreeSet<>()).add(skip.line));
        return Optional.of(lines.entrySet().stream()
                .map(group -> group.getValue().stream()
                                .limit(MOST_LINES_NAMED)
                                .map(String::valueOf)
                                .collect(joining(
                                        ", ",
                                        group.getValue().size() == 1 ? "line " : "lines ",
                                        group.getValue().size() > MOST_LINES_NAMED ? ", ..." : ""))
                        + " (" + group.getKey() + ")")
                .collect(joining(
                        "; ",
                        skipped.size() + (skipped.size() == 1 ? " expectation" : " expectations") + " never ran: ",
                        "")));
    }

    /** What must be said beside a pass. Empty if the run failed. */
    public List<String> caveats() {
        return failure.isPresent()
                ? List.of()
                : Stream.of(describeSkipped().stream(), describeSearch().stream(), describeFindings())
                        .flatMap(lines -> lines)
                        .toList();
    }

    Stream<String> describeFindings() {
        return findings.stream().limit(MOST_FINDINGS_NAMED).map(finding -> "finding at " + finding);
    }

    /** Empty unless it is of a reproducer that has passed, or has needed another seed to fail. */
    public Optional<String> describeSearch() {
        return search.filter(done -> failure.isEmpty() || done.hasFoundIt()).map(done -> done.describe(seed));
    }

    /** What tells it from the other runs of its file. */
    public String variant() {
        return scenario.transport()
                + flags.profile.map(name -> ", " + name).orElse("")
                + flags.sweep.stream().map(change -> ", " + change).collect(joining());
    }

    public Result with(Flags given, Optional<SeedSearch> searched) {
        return new Result(
                scenario,
                seed,
                virtualTimeNanos,
                packets,
                traceHash,
                measurements,
                terminates,
                failure,
                chain,
                unfinished,
                faults,
                programs,
                findings,
                ignoredErrors,
                given,
                searched);
    }
}
