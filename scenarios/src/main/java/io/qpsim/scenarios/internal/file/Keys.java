package io.qpsim.scenarios.internal.file;

import static java.util.Objects.requireNonNull;

import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.scenarios.internal.yaml.Place;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One mapping of a scenario, with only the keys that it may have. Every mistake found through it has its place. */
final class Keys {
    final Scope scope;
    /** The objects that must exist before the step can start. */
    final List<Ref<?>> needs = new ArrayList<>();

    private final Place place;
    private final String what;
    private final Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
    private final List<String> ofInfiniband;

    /** {@code ofInfiniband} are further keys that iWARP does not have. */
    Keys(Yaml node, Scope scope, String what, List<String> known, List<String> ofInfiniband) {
        this.scope = scope;
        this.place = node.place();
        this.what = what;
        this.ofInfiniband = ofInfiniband;
        for (Yaml.Entry entry : node.asEntries(what)) {
            String key = Words.fold(entry.key().text());
            if (!known.contains(key) && !ofInfiniband.contains(key)) {
                boolean lacksSpace = key.contains(":") && entry.value().isNothing();
                throw entry.key()
                        .place()
                        .error("unknown key " + Vocabulary.quote(entry.key().text()) + " in " + what
                                + (lacksSpace
                                        ? "; put a space after the colon"
                                        : Vocabulary.hint(
                                                key,
                                                Stream.concat(known.stream(), ofInfiniband.stream())
                                                        .toList())));
            }
            if (entries.put(key, entry) != null) {
                throw entry.key().place().error("the key " + Vocabulary.quote(key) + " is given twice; remove one");
            }
        }
    }

    Keys(Yaml node, Scope scope, String what, String known) {
        this(node, scope, what, list(known), List.of());
    }

    static List<String> list(String words) {
        return words.isBlank() ? List.of() : List.of(words.strip().split(" ", -1));
    }

    /** Whether {@code only} lets it run on this transport. If so, the transport must have all its keys. */
    boolean applies() {
        if (has("only") && !each("only", Words.TRANSPORTS::parse).contains(scope.transport())) {
            return false;
        }
        ofInfiniband.stream()
                .filter(key -> scope.isIwarp() && has(key))
                .findFirst()
                .ifPresent(key -> {
                    throw requireNonNull(entries.get(key))
                            .key()
                            .place()
                            .error(Words.notOn(scope.transport(), "key", key));
                });
        return true;
    }

    int line() {
        return place.line();
    }

    boolean has(String key) {
        return entries.containsKey(key);
    }

    Yaml node(String key) {
        Yaml.Entry entry = entries.get(key);
        if (entry == null) {
            throw place.error(what + " needs the key '" + key + "'");
        }
        return entry.value();
    }

    List<Yaml> items(String key) {
        return has(key) ? node(key).asList() : List.of();
    }

    <T> T get(String key, Function<String, T> parser) {
        return parse(key, node(key), parser);
    }

    <T> Optional<T> optional(String key, Function<String, T> parser) {
        return has(key) ? Optional.of(get(key, parser)) : Optional.empty();
    }

    boolean flag(String key, boolean otherwise) {
        return optional(key, Units::bool).orElse(otherwise);
    }

    <T> List<T> each(String key, Function<String, T> parser) {
        return items(key).stream().map(item -> parse(key, item, parser)).toList();
    }

    /** The values that an expectation allows. Empty if it allows all: the key is left out, or says {@code any}. */
    <T> List<T> anyOf(String key, Function<String, T> parser) {
        if (has(key) && items(key).isEmpty()) {
            throw error(key, "a value is needed");
        }
        return items(key).stream().anyMatch(Keys::isAny) ? List.of() : each(key, parser);
    }

    /** Which of some keys that exclude each other is given. */
    Optional<String> oneOf(String... keys) {
        List<String> given = Stream.of(keys).filter(this::has).toList();
        if (given.size() > 1) {
            throw error(given.get(1), "give only one of " + String.join(" and ", given));
        }
        return given.stream().findFirst();
    }

    <T> T parse(String key, Yaml node, Function<String, T> parser) {
        if (!(node instanceof Yaml.Text text) || node.isNothing()) {
            throw node.place().error(key + ": " + (node.isNothing() ? "a value is needed" : "expected a single value"));
        }
        try {
            return parser.apply(scope.expand(text.text()));
        } catch (IllegalArgumentException e) {
            throw node.place().error(key + ": " + e.getMessage());
        }
    }

    InputError error(String key, String problem) {
        return has(key) ? node(key).place().error(key + ": " + problem) : place.error(problem);
    }

    /** The object that this step makes. */
    <T> Ref<T> declare(Kind<T> kind, String name) {
        Ref<T> ref = new Ref<>(kind, scope.host(), name);
        scope.symbols().declare(ref);
        return ref;
    }

    /** An object of this host's that the step uses. */
    <T> Ref<T> ref(String key, Kind<T> kind, String otherwise) {
        Function<String, Ref<T>> named = name -> need(new Ref<>(kind, scope.host(), name));
        return has(key) ? get(key, named) : parse(key, new Yaml.Text(place, otherwise, false), named);
    }

    <T> Optional<Ref<T>> optionalRef(String key, Kind<T> kind) {
        return optional(key, name -> need(new Ref<>(kind, scope.host(), name)));
    }

    Ref<Application.Qp> qp() {
        return ref("qp", Kind.QP, "qp");
    }

    <T> Ref<T> need(Ref<T> ref) {
        scope.symbols().check(ref);
        if (!ref.isDefault()) {
            needs.add(ref);
        }
        return ref;
    }

    private static boolean isAny(Yaml node) {
        return node instanceof Yaml.Text text && text.plain() && text.text().equalsIgnoreCase("any");
    }
}
