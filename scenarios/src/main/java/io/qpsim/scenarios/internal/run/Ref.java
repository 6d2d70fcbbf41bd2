package io.qpsim.scenarios.internal.run;

import io.qpsim.config.internal.Vocabulary;

/** The name of an object. Signals belong to no host. */
public record Ref<T>(Kind<T> kind, String host, String name) {
    public boolean isDefault() {
        return kind.defaults().contains(name);
    }

    /** The object of another kind that has this name. */
    public <U> Ref<U> as(Kind<U> other) {
        return new Ref<>(other, host, name);
    }

    String awaited() {
        if (kind.equals(Kind.SIGNAL)) {
            return "the signal " + Vocabulary.quote(name);
        }
        if (kind.equals(Kind.VALUE)) {
            return "a step to take ${" + name + "}";
        }
        if (kind.equals(Kind.PORT)) {
            return host + (name.isEmpty() ? "" : "." + name) + " to listen";
        }
        return "the " + kind.noun() + " " + host + "." + name + " to be made";
    }
}
