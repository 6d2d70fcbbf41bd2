package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;

import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import java.util.List;
import java.util.function.Function;

/** One word of the format's steps. */
record StepKind(String name, String description, Hosts hosts, Form form, Function<Keys, Step> reader) {
    enum Hosts {
        VERBS,
        RAW,
        ALL
    }

    /** A verbs call, which takes {@code errno}. */
    static Draft call(String name, String description) {
        return new Draft(name, description, Hosts.VERBS, List.of(ERRNO, ONLY));
    }

    /** A verbs expectation, which takes {@code within}. */
    static Draft expectation(String name, String description) {
        return new Draft(name, description, Hosts.VERBS, List.of(WITHIN, ONLY));
    }

    /** A step of every host, raw or not. */
    static Draft common(String name, String description) {
        return new Draft(name, description, Hosts.ALL, List.of(ONLY));
    }

    static Draft raw(String name, String description) {
        return new Draft(name, "Raw hosts: " + description, Hosts.RAW, List.of(ONLY));
    }

    /** A kind that has yet to be given its keys. A single value stands for its {@code name}, if it has one. */
    record Draft(String name, String description, Hosts hosts, List<Key<?>> shared) {
        StepKind reads(Form own, Function<Keys, Step> reader) {
            StepKind kind = new StepKind(name, description, hosts, own.and(shared), reader);
            return own.find(NAME.name()).isPresent() ? kind.withShorthand(NAME) : kind;
        }
    }

    StepKind withShorthand(Key<?> key) {
        return new StepKind(name, description, hosts, form.withShorthand(key), reader);
    }

    /** The step as a key of the mapping that names it. */
    Key<String> key() {
        return Key.of(name, description, form);
    }

    StepKind onIwarp() {
        return onlyIf(true);
    }

    StepKind onInfiniband() {
        return onlyIf(false);
    }

    private StepKind onlyIf(boolean iwarp) {
        String note = iwarp ? " iWARP only." : " RoCE and InfiniBand only.";
        return new StepKind(name, description + note, hosts, form, given -> {
            if (given.scope.isIwarp() != iwarp) {
                throw given.error(Words.notOn(given.scope.transport(), "step", name));
            }
            return reader.apply(given);
        });
    }
}
