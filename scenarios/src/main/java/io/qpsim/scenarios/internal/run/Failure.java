package io.qpsim.scenarios.internal.run;

import io.qpsim.trace.Event;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a run failed, with the host and the line of the file if it has them. */
public record Failure(
        Kind kind, @Nullable String host, @Nullable Integer line, String message, Optional<Event> firstFault) {
    public Failure(Kind kind, @Nullable String host, @Nullable Integer line, String message) {
        this(kind, host, line, message, Optional.empty());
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

    /** With its place, as a compiler would give it. */
    public String describe(Path file) {
        return file + (line == null ? "" : ":" + line) + ": " + kind + (host == null ? "" : " on " + host) + ": "
                + message;
    }

    static Failure expectation(int line, String message) {
        return new Failure(Kind.EXPECTATION, null, line, message);
    }
}
