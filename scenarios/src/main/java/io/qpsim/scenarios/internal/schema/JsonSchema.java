package io.qpsim.scenarios.internal.schema;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Writes a shape as JSON Schema, draft 7, in maps and lists. Each word is there twice: as it is spelt, for an editor to
 * offer, and in a pattern that allows any case, for which JSON Schema has no flag. Where no
 * alternative fits, an editor tends to report the first, so single values come before lists and mappings.
 */
public final class JsonSchema {
    private static final Map<String, Object> NOTHING = object("type", "null");
    /** What a variable stands for is known only in a run. */
    private static final String VARIABLE = "\\$\\{";

    private static final String MERGE_KEY = "<<";

    private final Map<String, Shape> named = new HashMap<>();
    private final Map<String, Object> definitions = new TreeMap<>();

    private JsonSchema() {}

    public static Map<String, Object> of(Form root) {
        JsonSchema schema = new JsonSchema();
        Map<String, Object> document = object("$schema", "http://json-schema.org/draft-07/schema#");
        document.putAll(schema.mapping(root));
        document.put("definitions", schema.definitions);
        return document;
    }

    /** A regex for any of some words, in any case. */
    public static String anyCase(Collection<String> words) {
        return words.stream()
                .map(word -> word.chars().mapToObj(c -> anyCase((char) c)).collect(joining()))
                .collect(joining("|", "(", ")"));
    }

    private static String anyCase(char c) {
        if (c < 128 && Character.isLetter(c)) {
            return "[" + Character.toLowerCase(c) + Character.toUpperCase(c) + "]";
        }
        return "^$\\.*+?()[]{}|".indexOf(c) < 0 ? String.valueOf(c) : "\\" + c;
    }

    private Map<String, Object> of(Shape shape) {
        if (shape instanceof Form form) {
            return form(form);
        } else if (shape instanceof Shape.Text) {
            // To the parser, the word null is text like any other.
            return object("type", List.of("string", "number", "boolean", "null"));
        } else if (shape instanceof Shape.Words words) {
            return words(words);
        } else if (shape instanceof Shape.Matching matching) {
            return matching(matching);
        } else if (shape instanceof Shape.Either either) {
            return anyOf(either.shapes().stream().map(this::of).toList());
        } else if (shape instanceof Shape.ListOf list) {
            return anyOf(List.of(of(list.item()), array(list.item()), NOTHING));
        } else if (shape instanceof Shape.AnyOf allowed) {
            return allowed(allowed.item());
        } else if (shape instanceof Shape.MapOf map) {
            return orElse(mapping(map.known(), Map.of(map.otherKeys(), of(map.otherValue()))), List.of(NOTHING));
        } else if (shape instanceof Shape.Choice choice) {
            return choice(choice);
        } else if (shape instanceof Shape.Named name) {
            return reference(name);
        } else if (shape instanceof Shape.Lazy lazy) {
            return of(lazy.shape().get());
        }
        return object();
    }

    private Map<String, Object> reference(Shape.Named name) {
        Shape earlier = named.putIfAbsent(name.name(), name.shape());
        if (earlier == null) {
            definitions.put(name.name(), of(name.shape()));
        } else if (!earlier.equals(name.shape())) {
            throw new IllegalStateException("two shapes are named " + name.name());
        }
        return object("$ref", "#/definitions/" + name.name());
    }

    private Map<String, Object> array(Shape item) {
        return object("type", "array", "items", of(item));
    }

    private Map<String, Object> allowed(Shape item) {
        if (item instanceof Shape.Lazy lazy) {
            return allowed(lazy.shape().get());
        }
        Shape list = new Shape.ListOf(new Shape.Either(item, new Shape.Named("any", new Shape.Words("any"))));
        return of(item instanceof Shape.Named name ? new Shape.Named("any_" + name.name(), list) : list);
    }

    private Map<String, Object> form(Form form) {
        List<String> required = required(form);
        List<Map<String, Object>> others = new ArrayList<>();
        form.shorthand()
                .filter(key -> List.of(key.name()).containsAll(required))
                .ifPresent(key -> others.add(of(key.shape())));
        if (required.isEmpty()) {
            others.add(NOTHING);
        }
        return orElse(mapping(form), others);
    }

    /** Only the type is left to choose, so that an editor reports a wrong key and not a wrong type. */
    private static Map<String, Object> orElse(Map<String, Object> mapping, List<Map<String, Object>> others) {
        mapping.remove("type");
        mapping.putAll(anyOf(Stream.concat(others.stream(), Stream.of(object("type", "object")))
                .toList()));
        return mapping;
    }

    private Map<String, Object> mapping(Form form) {
        return mapping(form, Map.of());
    }

    private Map<String, Object> mapping(Form form, Map<String, Object> otherKeys) {
        Map<String, Object> properties = object();
        form.keys().forEach(key -> properties.put(key.name(), property(key)));
        Map<String, Object> patterns = new LinkedHashMap<>(otherKeys);
        List<String> names = Stream.concat(properties.keySet().stream(), Stream.of(MERGE_KEY))
                .toList();
        patterns.put("^" + anyCase(names) + "$", true);
        Map<String, Object> mapping = object(
                "type",
                "object",
                "properties",
                properties,
                "patternProperties",
                patterns,
                "additionalProperties",
                false);
        if (!required(form).isEmpty()) {
            // A required key may be there in another case, or come with a merge.
            mapping.put("if", object("propertyNames", object("pattern", "^[a-z0-9_]*$")));
            mapping.put("then", object("required", required(form)));
        }
        return mapping;
    }

    private Map<String, Object> property(Key<?> key) {
        Map<String, Object> property = object();
        if (!key.description().isEmpty()) {
            property.put(
                    "description",
                    key.description() + (key.use() == Key.Use.INFINIBAND ? " RoCE and InfiniBand only." : ""));
        }
        property.putAll(of(key.shape()));
        return property;
    }

    private Map<String, Object> choice(Shape.Choice choice) {
        Map<String, Object> withValue = mapping(Form.of(choice.kinds()).and(choice.beside()));
        String extras = "^" + anyCase(List.of(choice.beside().name(), MERGE_KEY)) + "$";
        withValue.put("if", object("propertyNames", object("not", object("pattern", extras))));
        withValue.put("then", object("minProperties", 1, "maxProperties", 1));
        List<String> alone = choice.kinds().stream()
                .filter(kind -> needsNothing(kind.shape()))
                .map(kind -> kind.name())
                .toList();
        return orElse(withValue, List.of(words(new Shape.Words(alone, List.of()))));
    }

    private static boolean needsNothing(Shape shape) {
        return shape instanceof Shape.Named name
                ? needsNothing(name.shape())
                : shape instanceof Form form && required(form).isEmpty();
    }

    private static Map<String, Object> words(Shape.Words words) {
        String prefix = words.prefixes().isEmpty() ? "" : anyCase(words.prefixes()) + "?";
        List<Object> values = words.words().stream().map(JsonSchema::typed).toList();
        return anyOf(List.of(object("enum", values), text(prefix + anyCase(words.words()))));
    }

    /** A word as YAML takes it when it has no quotes. */
    private static Object typed(String word) {
        if (word.matches("true|false")) {
            return Boolean.valueOf(word);
        }
        return word.matches("\\d+") ? Long.valueOf(word) : word;
    }

    /** A pattern does not see what YAML takes for a number, so samples tell which numbers fit: a time may be only 0. */
    private static Map<String, Object> matching(Shape.Matching shape) {
        String regex = shape.regex();
        Map<String, Object> text = text(regex);
        // A keyword of editors, which would otherwise show the regex.
        text.put("patternErrorMessage", "Expected " + shape.what() + ".");
        List<Integer> samples =
                Stream.of(0, 1, 2).filter(n -> n.toString().matches(regex)).toList();
        if (samples.isEmpty()) {
            return text;
        }
        return anyOf(List.of(text, samples.contains(2) ? object("type", "number") : object("enum", samples)));
    }

    private static Map<String, Object> text(String regex) {
        return object("type", "string", "pattern", "^\\s*(" + regex + ")\\s*$|" + VARIABLE);
    }

    private static List<String> required(Form form) {
        return form.keys().stream()
                .filter(key -> key.use() == Key.Use.REQUIRED)
                .map(Key::name)
                .toList();
    }

    private static Map<String, Object> anyOf(List<Map<String, Object>> schemas) {
        return schemas.size() == 1 ? schemas.get(0) : object("anyOf", schemas);
    }

    private static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            object.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return object;
    }
}
