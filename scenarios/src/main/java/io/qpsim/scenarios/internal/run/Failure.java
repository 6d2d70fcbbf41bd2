package io.qpsim.scenarios.internal.run;

import io.qpsim.trace.Event;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a run failed, with the host and the line of the file if it has them. */
public record Failure(
        Kind kind, @Nullable String host, @Nullable Integer line, String problem, Optional<Event> firstFault) {
    public Failure(Kind kind, @Nullable String host, @Nullable Integer line, String problem) {
        this(kind, host, line, problem, Optional.empty());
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

    /** The problem and its first fault, for where there is room for only one line. */
    public String message() {
        return problem
                + firstFault
                        .filter(fault -> !problem.contains(fault.toString()))
                        .map(fault -> "; the first fault of the run was at " + fault)
                        .orElse("");
    }

    /** With its place, as a compiler would give it. */
    public String describe(Path file) {
        return place(file) + ": " + message();
    }

    String place(Path file) {
        return file + (line == null ? "" : ":" + line) + ": " + kind + (host == null ? "" : " on " + host);
    }

    static Failure expectation(int line, String message) {
        return new Failure(Kind.EXPECTATION, null, line, message);
    }
}
