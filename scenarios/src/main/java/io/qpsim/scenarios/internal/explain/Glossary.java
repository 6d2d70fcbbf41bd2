package io.qpsim.scenarios.internal.explain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/**
 * Reads the entries. A file maps each name to its {@code means}, {@code causes}, {@code cures} and {@code scenario}. An
 * entry without causes or cures takes those of the entry that it is {@code like}, or else its file's {@code default}.
 * It has a {@code number} only if the simulator has none for it, and {@code printed} is what libibverbs calls it.
 */
final class Glossary {
    private Glossary() {}

    static List<Entry> read() {
        Map<Kind, Map<String, Map<String, String>>> files = new EnumMap<>(Kind.class);
        Stream.of(Kind.values()).forEach(kind -> files.put(kind, load(kind)));
        Map<String, Map<String, String>> all = new HashMap<>();
        files.values().forEach(all::putAll);

        List<Entry> entries = new ArrayList<>();
        files.forEach((kind, file) -> {
            Map<String, String> defaults = requireNonNullElse(file.remove("default"), Map.of());
            file.forEach((name, own) ->
                    entries.add(entry(kind, name, own, own.containsKey("like") ? model(own, all) : defaults)));
        });
        return entries;
    }

    private static Map<String, String> model(Map<String, String> own, Map<String, Map<String, String>> all) {
        String like = own.get("like");
        return like == null ? own : model(requireNonNull(all.get(like), like), all);
    }

    private static Entry entry(Kind kind, String name, Map<String, String> own, Map<String, String> inherited) {
        String number = own.get("number");
        return new Entry(
                kind,
                name,
                number == null ? Facts.numbers(kind, name) : List.of(Integer.decode(number)),
                Optional.ofNullable(own.get("printed")),
                requireNonNull(own.get("means"), name),
                requireNonNull(own.getOrDefault("causes", inherited.get("causes")), name),
                requireNonNull(own.getOrDefault("cures", inherited.get("cures")), name),
                Optional.ofNullable(own.get("like")),
                Optional.ofNullable(own.get("scenario")));
    }

    @SuppressWarnings("unchecked") // The failsafe schema makes every scalar a string.
    private static Map<String, Map<String, String>> load(Kind kind) {
        Load yaml =
                new Load(LoadSettings.builder().setSchema(new FailsafeSchema()).build());
        try (InputStream in = requireNonNull(Glossary.class.getResourceAsStream(kind.resource()), kind.resource())) {
            return (Map<String, Map<String, String>>) yaml.loadFromInputStream(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
