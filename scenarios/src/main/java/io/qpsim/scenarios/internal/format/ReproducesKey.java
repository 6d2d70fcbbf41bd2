package io.qpsim.scenarios.internal.format;

import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Value;
import java.util.Optional;

/** The key {@code reproduces}, which exploring writes. */
final class ReproducesKey {
    private static final Key<String> VERSION =
            Values.NAME.required("version", "The version of qpsim that saved the file.");
    private static final Key<Failure.Kind> KIND = Value.words("failure_kind", "kind of failure", Failure.Kind.values())
            .required("kind", "The kind of failure.");
    private static final Key<String> HOST = Values.TEXT.key("host", "The host that failed, if one did.");
    private static final Key<String> CHECK =
            Values.NAME.map(Words::fold).required("check", "What failed: a step, an invariant, or a key such as wire.");
    private static final Key<Boolean> WRONG_DATA = Values.FLAG.key("wrong_data", "Whether the data was wrong (false).");
    private static final Key<String> MESSAGE = Values.TEXT.key("message", "For people. It is not compared.");

    static final Key<String> KEY = Key.of(
            "reproduces",
            "The failure for which exploring saved the file. Another version of qpsim searches seeds for it.",
            Form.of(VERSION, KIND, HOST, CHECK, WRONG_DATA, MESSAGE));

    private ReproducesKey() {}

    static Optional<Scenario.Reproduces> read(Keys scenario) {
        if (!scenario.has(KEY)) {
            return Optional.empty();
        }
        Keys keys = scenario.under(KEY);
        return Optional.of(new Scenario.Reproduces(
                keys.get(VERSION),
                new Failure.Identity(
                        keys.get(KIND),
                        keys.optional(HOST, keys.symbols::host),
                        keys.get(CHECK),
                        keys.getOr(WRONG_DATA, false))));
    }
}
