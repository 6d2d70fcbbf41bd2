package io.qpsim.scenarios.internal.run;

import io.qpsim.trace.Event;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A step saw something other than what it expected. The innermost step that it leaves gives it its line and its name. */
public final class StepFailure extends RuntimeException {
    final Failure.Kind kind;
    final transient Optional<Event.Detail> surprise;

    @Nullable
    Integer line;

    String step = "steps";
    boolean isWrongData;

    public StepFailure(String message) {
        this(Failure.Kind.EXPECTATION, message);
    }

    public StepFailure(String message, Event.Detail surprise) {
        this(Failure.Kind.EXPECTATION, message, Optional.of(surprise));
    }

    /** Bytes, or a number that a peer sent, are not as expected. */
    public StepFailure ofWrongData() {
        isWrongData = true;
        return this;
    }

    StepFailure(Failure.Kind kind, String message) {
        this(kind, message, Optional.empty());
    }

    private StepFailure(Failure.Kind kind, String message, Optional<Event.Detail> surprise) {
        super(message, null, false, false);
        this.surprise = surprise;
        this.kind = kind;
    }
}
