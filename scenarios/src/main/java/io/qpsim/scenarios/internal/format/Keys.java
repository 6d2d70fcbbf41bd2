package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;
import static java.util.stream.Collectors.joining;

import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.steps.Expected;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.scenarios.internal.yaml.Place;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** One mapping of a scenario, with only the keys that it may have. Every mistake found through it has its place. */
final class Keys {
    final Scope scope;
    /** The objects that must exist before the step can start. */
    final List<Ref<?>> needs = new ArrayList<>();

    final Symbols symbols;

    private final Place place;
    private final String what;
    private final Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
    private final Form form;

    Keys(Yaml node, Scope scope, String what, Form form) {
        this.scope = scope;
        this.symbols = scope.symbols();
        this.place = node.place();
        this.what = what;
        this.form = form;
        for (Yaml.Entry entry : node.asEntries(what)) {
            String key = entry.name();
            if (form.find(key).isEmpty()) {
                boolean lacksSpace = key.contains(":") && entry.value().isNothing();
                List<String> valid = form.keys().stream()
                        .sorted(Comparator.comparing(known -> known.use() == Key.Use.INFINIBAND))
                        .map(Key::name)
                        .toList();
                throw entry.key()
                        .error("unknown key " + Vocabulary.quote(entry.key().text()) + " in " + what
                                + (lacksSpace ? "; put a space after the colon" : Vocabulary.hint(key, valid)));
            }
            if (entries.put(key, entry) != null) {
                throw entry.key().error("the key " + Vocabulary.quote(key) + " is given twice; remove one");
            }
        }
    }

    /** The keys that one of ours holds; none if it is left out. */
    Keys under(Key<?> key) {
        Form inner = (Form) key.shape();
        Yaml node = has(key) || key.use() == Key.Use.REQUIRED ? node(key) : nothing();
        return new Keys(
                inner.shorthand().map(main -> node.orUnder(main.name())).orElse(node), scope, key.name(), inner);
    }

    /** Whether {@code only} lets it run on this transport. If so, the transport must have all its keys. */
    boolean applies() {
        if (has(ONLY) && items(ONLY).isEmpty()) {
            throw error(ONLY, "this would apply on no transport; name one, or remove what it marks");
        }
        if (has(ONLY) && !each(ONLY).contains(scope.transport())) {
            return false;
        }
        entries.forEach((name, entry) -> {
            if (scope.isIwarp() && form.find(name).orElseThrow().use() == Key.Use.INFINIBAND) {
                throw entry.key().error(Words.notOn(scope.transport(), "key", name));
            }
        });
        return true;
    }

    /** What stands for a key that is left out. */
    Yaml nothing() {
        return new Yaml.Text(place, "", true);
    }

    int line() {
        return place.line();
    }

    boolean has(Key<?> key) {
        return entries.containsKey(key.name());
    }

    Yaml node(Key<?> key) {
        Yaml.Entry entry = entries.get(key.name());
        if (entry == null) {
            throw place.error(what + " needs the key '" + key + "'");
        }
        return entry.value();
    }

    List<Yaml> items(Key<?> key) {
        return has(key) ? node(key).asList() : List.of();
    }

    <T> T get(Key<T> key) {
        return parse(key.name(), node(key), key.value().parser());
    }

    /**
     * For a value whose meaning depends on the rest of the file. A mistake found by {@code then} gets its place too.
     */
    <T, U> U get(Key<T> key, Function<T, U> then) {
        return parse(key.name(), node(key), key.value().parser().andThen(then));
    }

    <T> Optional<T> optional(Key<T> key) {
        return optional(key, value -> value);
    }

    <T, U> Optional<U> optional(Key<T> key, Function<T, U> then) {
        return has(key) ? Optional.of(get(key, then)) : Optional.empty();
    }

    /** A value that names something elsewhere in the file. */
    <T> T resolve(Key<String> key, BiFunction<Keys, String, T> reference) {
        return get(key, text -> reference.apply(this, text));
    }

    <T> Optional<T> resolveIfGiven(Key<String> key, BiFunction<Keys, String, T> reference) {
        return optional(key, text -> reference.apply(this, text));
    }

    long count() {
        return optional(CommonKeys.COUNT).orElse(1L);
    }

    /** Compares a key, if it is given and not {@code any}. */
    <T> Expected.Check<T> check(Key<?> key, Function<T, ?> actual) {
        return Expected.Check.anyOf(key.name(), anyOf(key), actual);
    }

    /** The one that is given of two names for one thing, or else the first. */
    Key<String> either(Key<String> usual, Key<String> other) {
        return oneOf(List.of(usual, other)).orElse(usual);
    }

    <T> T getOr(Key<T> key, T otherwise) {
        return optional(key).orElse(otherwise);
    }

    <T> List<T> each(Key<T> key) {
        return items(key).stream()
                .map(item -> parse(key.name(), item, key.value().parser()))
                .toList();
    }

    /** The values that an expectation allows. Empty if it allows all: the key is left out, or says {@code any}. */
    <T> List<T> anyOf(Key<T> key) {
        if (!has(key)) {
            return List.of();
        }
        if (!(form.find(key.name()).orElseThrow().shape() instanceof Shape.AnyOf)) {
            throw new IllegalStateException(what + " does not declare that " + key + " takes a list");
        }
        if (items(key).isEmpty()) {
            throw error(key, "a value is needed");
        }
        return items(key).stream().anyMatch(Keys::isAny) ? List.of() : each(key);
    }

    /** Refuses more than one of some keys that exclude each other. */
    void atMostOne(Key<?>... keys) {
        oneOf(List.of(keys));
    }

    /** Which of some keys that exclude each other is given. */
    <K extends Key<?>> Optional<K> oneOf(List<K> keys) {
        List<K> given = keys.stream().filter(this::has).toList();
        if (given.size() > 1) {
            throw error(
                    given.get(1),
                    "give only one of " + given.stream().map(Key::name).collect(joining(" and ")));
        }
        return given.stream().findFirst();
    }

    <T> T parse(String key, Yaml node, Function<String, T> parser) {
        if (!(node instanceof Yaml.Text text) || node.isNothing()) {
            throw node.error(key + ": " + (node.isNothing() ? "a value is needed" : "expected a single value"));
        }
        try {
            return parser.apply(scope.expand(text.text()));
        } catch (IllegalArgumentException e) {
            throw node.error(key + ": " + e.getMessage());
        }
    }

    InputError error(String problem) {
        return place.error(problem);
    }

    InputError error(Key<?> key, String problem) {
        return has(key) ? node(key).error(key + ": " + problem) : error(problem);
    }

    /** The object that this step makes. */
    <T> Ref<T> declare(Kind<T> kind, String name) {
        Ref<T> ref = new Ref<>(kind, scope.host(), name);
        symbols.declare(ref);
        return ref;
    }

    /** The same, under the name that the step gives, if it gives one. */
    <T> Ref<T> declareNamed(Kind<T> kind, String otherwise) {
        return declare(kind, optional(NAME).orElse(otherwise));
    }

    /** An object of this host's that the step uses. */
    <T> Ref<T> ref(Key<String> key, Kind<T> kind) {
        return get(key, name -> need(new Ref<>(kind, scope.host(), name)));
    }

    <T> Ref<T> ref(Key<String> key, Kind<T> kind, String otherwise) {
        Yaml name = has(key) ? node(key) : new Yaml.Text(place, otherwise, false);
        return parse(
                key.name(),
                name,
                text -> need(new Ref<>(kind, scope.host(), key.value().parse(text))));
    }

    <T> Optional<Ref<T>> optionalRef(Key<String> key, Kind<T> kind) {
        return has(key) ? Optional.of(ref(key, kind)) : Optional.empty();
    }

    Ref<Application.Qp> qp() {
        return ref(QP, Kind.QP, "qp");
    }

    <T> Ref<T> need(Ref<T> ref) {
        return symbols.use(ref, needs);
    }

    static boolean isAny(Yaml node) {
        return node instanceof Yaml.Text text && text.plain() && text.text().equalsIgnoreCase("any");
    }
}
