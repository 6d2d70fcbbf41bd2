package io.qpsim.scenarios.internal.explore;

import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Scenario;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.MDC;

/** Names the run in each line that it logs, as {@code file}, {@code transport} and {@code seed} in the MDC. */
final class LogLabels {
    private LogLabels() {}

    static Result around(Scenario scenario, long seed, Supplier<Result> run) {
        Map<String, String> labels = Map.of(
                "file", scenario.file().toString(),
                "transport", scenario.transport().toString(),
                "seed", Long.toString(seed));
        labels.forEach(MDC::put);
        try {
            return run.get();
        } finally {
            labels.keySet().forEach(MDC::remove);
        }
    }
}
