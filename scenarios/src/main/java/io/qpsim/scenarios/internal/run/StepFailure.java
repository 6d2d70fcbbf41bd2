package io.qpsim.scenarios.internal.run;

import org.jspecify.annotations.Nullable;

/** A step saw something other than what it expected. The innermost step that it leaves gives it its line. */
public final class StepFailure extends RuntimeException {
    final Failure.Kind kind;

    @Nullable
    Integer line;

    public StepFailure(String message) {
        this(Failure.Kind.EXPECTATION, message);
    }

    StepFailure(Failure.Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }
}
