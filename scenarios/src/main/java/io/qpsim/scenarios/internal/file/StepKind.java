package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.ERRNO;
import static io.qpsim.scenarios.internal.file.CommonKeys.NAME;
import static io.qpsim.scenarios.internal.file.CommonKeys.ONLY;
import static io.qpsim.scenarios.internal.file.CommonKeys.WITHIN;

import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import java.util.function.Function;

/** One word of the format's steps. */
record StepKind(String name, String description, Hosts hosts, Form form, Function<Keys, Step> reader) {

    enum Hosts {
        VERBS,
        RAW,
        ALL
    }

    /** A verbs call, which takes {@code errno}. */
    static StepKind call(String name, String description, Form form, Function<Keys, Step> reader) {
        return of(name, description, Hosts.VERBS, form.and(ERRNO), reader);
    }

    /** A verbs expectation, which takes {@code within}. */
    static StepKind expectation(String name, String description, Form form, Function<Keys, Step> reader) {
        return of(name, description, Hosts.VERBS, form.and(WITHIN), reader);
    }

    /** A step of every host, raw or not. */
    static StepKind common(String name, String description, Form form, Function<Keys, Step> reader) {
        return of(name, description, Hosts.ALL, form, reader);
    }

    static StepKind raw(String name, String description, Form form, Function<Keys, Step> reader) {
        return of(name, "Raw hosts: " + description, Hosts.RAW, form, reader);
    }

    private static StepKind of(String name, String description, Hosts hosts, Form form, Function<Keys, Step> reader) {
        StepKind kind = new StepKind(name, description, hosts, form.and(ONLY), reader);
        return form.find(NAME.name()).isPresent() ? kind.withShorthand(NAME) : kind;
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
