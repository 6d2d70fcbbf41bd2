package io.qpsim.scenarios.internal.yaml;

import io.qpsim.config.internal.TextFiles;
import io.qpsim.config.internal.Vocabulary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Builds the tree from the parser's events, so that each limit is enforced before its cost is paid. */
public final class YamlReader {
    public static final int MAX_BYTES = 16 << 20;
    private static final int MAX_DEPTH = 100;
    private static final long MAX_NODES = 5_000_000;

    /** What an alias brings with it. */
    private record Anchored(Yaml node, long nodes, int height) {}

    private final Path file;
    private final Iterator<Event> events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long nodes;
    private int deepest;

    private YamlReader(Path file, String text) {
        this.file = file;
        LoadSettings settings = LoadSettings.builder()
                .setCodePointLimit(MAX_BYTES)
                .setBufferSize(text.length() + 1)
                .build();
        events = new ParserImpl(settings, new StreamReader(settings, text));
    }

    public static Yaml read(Path file) {
        String text = TextFiles.read(file, MAX_BYTES);
        try {
            return new YamlReader(file, text).document();
        } catch (YamlEngineException e) {
            throw SyntaxErrors.explain(file, text, e);
        }
    }

    private Yaml document() {
        Yaml found = null;
        while (events.hasNext()) {
            if (events.next() instanceof DocumentStartEvent) {
                Yaml node = node(events.next(), 1);
                if (found != null && !node.isNothing()) {
                    throw node.place()
                            .error("a file holds one scenario; move this second document to a file of its own");
                }
                found = node.isNothing() ? found : node;
            }
        }
        if (found == null) {
            throw new Place(file, 1, 1).error("the file is empty; a scenario starts with 'qpsim: 1' and has 'hosts'");
        }
        return found;
    }

    private Yaml node(Event event, int depth) {
        Place place = Place.of(file, event.getStartMark());
        if (event instanceof AliasEvent alias) {
            String name = alias.getAlias().getValue();
            Anchored target = anchors.get(name);
            if (target == null) {
                throw place.error("no finished anchor is named " + Vocabulary.quote(name)
                        + Vocabulary.hint(name, new TreeSet<>(anchors.keySet())));
            }
            count(place, target.nodes, depth + target.height);
            return target.node;
        }
        long nodesBefore = nodes;
        int deepestBefore = deepest;
        deepest = 0;
        count(place, 1, depth);
        Yaml node = event instanceof ScalarEvent scalar
                ? new Yaml.Text(place, scalar.getValue(), scalar.isPlain())
                : collection(event, place, depth);
        ((NodeEvent) event)
                .getAnchor()
                .ifPresent(anchor ->
                        anchors.put(anchor.getValue(), new Anchored(node, nodes - nodesBefore, deepest - depth)));
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Yaml collection(Event start, Place place, int depth) {
        List<Yaml> children = new ArrayList<>();
        for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
            children.add(node(next, depth + 1));
        }
        return start instanceof SequenceStartEvent ? new Yaml.Sequence(place, children) : mapping(place, children);
    }

    /** The merge key {@code <<} brings in the entries that the mapping does not have itself. */
    private static Yaml mapping(Place place, List<Yaml> children) {
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
        List<Yaml> merged = new ArrayList<>();
        for (int i = 0; i < children.size(); i += 2) {
            if (!(children.get(i) instanceof Yaml.Text key)) {
                throw children.get(i).place().error("a key must be a single word");
            }
            if (key.plain() && key.text().equals("<<")) {
                merged.addAll(children.get(i + 1).asList());
            } else if (entries.put(key.text(), new Yaml.Entry(key, children.get(i + 1))) != null) {
                throw key.place().error("the key " + Vocabulary.quote(key.text()) + " is given twice; remove one");
            }
        }
        merged.forEach(base -> base.asEntries("<<")
                .forEach(entry -> entries.putIfAbsent(entry.key().text(), entry)));
        return new Yaml.Mapping(place, List.copyOf(entries.values()));
    }

    private void count(Place place, long more, int depth) {
        nodes += more;
        deepest = Math.max(deepest, depth);
        if (depth > MAX_DEPTH) {
            throw place.error("the nesting is over the limit of " + MAX_DEPTH + " levels; flatten it");
        }
        if (nodes > MAX_NODES) {
            throw place.error("with its aliases expanded, the file is over the limit of " + MAX_NODES
                    + " values; use repeat or replicas");
        }
    }
}
