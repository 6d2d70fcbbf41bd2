package io.qpsim.scenarios.internal.run;

import io.qpsim.scenarios.internal.cause.Diagnosis;
import io.qpsim.scenarios.internal.cause.History;
import io.qpsim.trace.Event;
import io.qpsim.wire.ConnectionId;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a run failed, with the host and the line of the file if it has them.
 *
 * @param check what failed, by its name in the format: a step, an invariant, or a key such as {@code wire}
 * @param surprise the completion or event that a step did not expect
 * @param firstFault that of the connection which explains it
 */
public record Failure(
        Kind kind,
        @Nullable String host,
        @Nullable Integer line,
        String check,
        String problem,
        boolean isWrongData,
        Optional<Event.Detail> surprise,
        Optional<Event> firstFault) {
    public Failure(Kind kind, @Nullable String host, @Nullable Integer line, String check, String problem) {
        this(kind, host, line, check, problem, false, Optional.empty(), Optional.empty());
    }

    public enum Kind {
        EXPECTATION,
        STUCK,
        INVARIANT,
        LIMIT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What stays of a failure when its wording, its times and its line have changed. */
    public record Identity(Kind kind, Optional<String> host, String check, boolean isWrongData) {}

    public Identity identity() {
        return new Identity(kind, Optional.ofNullable(host), check, isWrongData);
    }

    /** The problem and its first fault, for where there is room for only one line. */
    public String message() {
        return problem
                + firstFault
                        .filter(fault -> !problem.contains(fault.toString()))
                        .map(fault -> "; the first fault was at " + fault)
                        .orElse("");
    }

    /** The one that it is about, if that is known. */
    public Optional<ConnectionId> connection() {
        return surprise.flatMap(History::connectionOf)
                .or(() -> firstFault.map(fault -> fault.origin().connection()));
    }

    /** With its place, as a compiler would give it. */
    public String describe(Path file) {
        return place(file) + ": " + message();
    }

    /** For a scenario that no file holds. */
    public String describeWithoutLines() {
        return kindAndHost() + ": " + withoutLines(message());
    }

    static String withoutLines(String text) {
        return text.replaceAll(" \\(line \\d+\\)", "");
    }

    String place(Path file) {
        return file + (line == null ? "" : ":" + line) + ": " + kindAndHost();
    }

    String kindAndHost() {
        return kind + (host == null ? "" : " on " + host);
    }

    Failure and(String more) {
        return new Failure(kind, host, line, check, problem + "; " + more, isWrongData, surprise, firstFault);
    }

    /** A broken invariant is its own cause. */
    Failure with(Diagnosis diagnosis) {
        if (kind == Kind.INVARIANT) {
            return this;
        }
        Failure traced = new Failure(kind, host, line, check, problem, isWrongData, surprise, diagnosis.fault());
        return diagnosis
                .hindrance()
                .filter(stall -> !problem.contains(stall.toString()))
                .map(stall -> traced.and("note at " + stall))
                .orElse(traced);
    }

    static Failure expectation(int line, String check, String message) {
        return new Failure(Kind.EXPECTATION, null, line, check, message);
    }
}
