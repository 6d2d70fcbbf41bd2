package io.qpsim.scenarios.internal.file;

import io.qpsim.scenarios.internal.run.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One word of the format's steps.
 *
 * @param shorthand the key that a single value stands for, as in {@code sleep: 1ms}
 */
record StepKind(
        String name,
        Hosts hosts,
        List<String> keys,
        List<String> ofInfiniband,
        Optional<String> shorthand,
        Function<Keys, Step> reader) {
    enum Hosts {
        VERBS,
        RAW,
        ALL
    }

    /** A verbs call, which takes {@code errno}. */
    static StepKind call(String name, String keys, Function<Keys, Step> reader) {
        return of(name, Hosts.VERBS, keys + " errno", reader);
    }

    /** A verbs expectation, which takes {@code within}. */
    static StepKind expectation(String name, String keys, Function<Keys, Step> reader) {
        return of(name, Hosts.VERBS, keys + " within", reader);
    }

    static StepKind of(String name, Hosts hosts, String keys, Function<Keys, Step> reader) {
        List<String> known = Keys.list(keys + " only");
        return new StepKind(name, hosts, known, List.of(), Optional.of("name").filter(known::contains), reader);
    }

    /** Adds keys that iWARP does not have. */
    StepKind withInfiniband(String words) {
        return new StepKind(name, hosts, keys, Keys.list(words), shorthand, reader);
    }

    StepKind withShorthand(String key) {
        return new StepKind(name, hosts, keys, ofInfiniband, Optional.of(key), reader);
    }

    StepKind onIwarp() {
        return onlyIf(true);
    }

    StepKind onInfiniband() {
        return onlyIf(false);
    }

    private StepKind onlyIf(boolean iwarp) {
        return new StepKind(name, hosts, keys, ofInfiniband, shorthand, given -> {
            if (given.scope.isIwarp() != iwarp) {
                throw given.error("", Words.notOn(given.scope.transport(), "step", name));
            }
            return reader.apply(given);
        });
    }
}
