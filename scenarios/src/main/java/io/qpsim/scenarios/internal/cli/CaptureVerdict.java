package io.qpsim.scenarios.internal.cli;

import io.qpsim.streams.internal.inspect.story.Summary;
import io.qpsim.wire.Finding;
import io.qpsim.wire.PacketScript;
import java.util.Locale;

/** What {@code inspect} concludes. To have found no error is a pass only if there was something to find it in. */
enum CaptureVerdict {
    PASSED(Main.PASSED),
    FAILED(Main.FAILED),
    NOTHING_CHECKED(Main.BAD_INPUT),
    /** A part is beyond damage in the file, or {@code --strict} was given and something is not checked. */
    INCOMPLETE(Main.BAD_INPUT);

    final int status;

    CaptureVerdict(int status) {
        this.status = status;
    }

    static CaptureVerdict of(Summary summary, boolean strict) {
        return of(
                summary.errors(),
                summary.checked(),
                summary.corrupt() || (strict && !CaptureText.unchecked(summary).isEmpty()));
    }

    static CaptureVerdict of(PacketScript script, boolean strict) {
        return of(
                errorsIn(script),
                script.packets().size(),
                strict && !script.unchecked().isEmpty());
    }

    static long errorsIn(PacketScript script) {
        return script.findings().stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .count();
    }

    private static CaptureVerdict of(long errors, long checked, boolean incomplete) {
        if (errors > 0) {
            return FAILED;
        }
        if (checked == 0) {
            return NOTHING_CHECKED;
        }
        return incomplete ? INCOMPLETE : PASSED;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
