package io.qpsim.scenarios.internal.yaml;

import io.qpsim.config.internal.Vocabulary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A value that a flag puts in place of a file's.
 *
 * @param key its path, such as {@code network.ecn.min}. A number picks an item of a list, from 0
 */
public record Change(String key, String value) {
    private static final Place FLAG = new Place(Path.of("--sweep"), 1, 1);

    public Yaml applyTo(Yaml root) {
        List<String> path = List.of(key.split("\\.", -1));
        if (path.size() > 1 && path.get(0).equalsIgnoreCase("hosts")) {
            requireHost(root, path.get(1));
        }
        return set(root, path);
    }

    @Override
    public String toString() {
        return key + "=" + value;
    }

    /** Or a slip would add a host. One replica may be named, to give it a link. */
    private void requireHost(Yaml root, String name) {
        List<String> hosts = root.entries().stream()
                .filter(entry -> entry.name().equals("hosts"))
                .flatMap(entry -> entry.value().entries().stream())
                .map(host -> host.key().text())
                .toList();
        if (!hosts.contains(name) && !hosts.contains(name.replaceFirst("-\\d+$", ""))) {
            throw mistake("the file has no host " + Vocabulary.quote(name) + Vocabulary.hint(name, hosts));
        }
    }

    private Yaml set(Yaml node, List<String> path) {
        if (path.isEmpty()) {
            return new Yaml.Text(FLAG, value, true);
        }
        String step = path.get(0);
        List<String> rest = path.subList(1, path.size());
        if (node instanceof Yaml.Sequence list) {
            if (!step.matches("\\d{1,9}")
                    || Integer.parseInt(step) >= list.items().size()) {
                throw mistake(Vocabulary.quote(step) + " stands where the file has a list of "
                        + list.items().size() + "; give an item's number, from 0");
            }
            List<Yaml> items = new ArrayList<>(list.items());
            items.set(Integer.parseInt(step), set(items.get(Integer.parseInt(step)), rest));
            return new Yaml.Sequence(list.place(), items);
        }
        List<Yaml.Entry> entries = new ArrayList<>(node.entries());
        for (int i = 0; i < entries.size(); i++) {
            Yaml.Entry old = entries.get(i);
            if (old.name().equalsIgnoreCase(step)) {
                entries.set(i, new Yaml.Entry(old.key(), set(old.value(), rest)));
                return new Yaml.Mapping(node.place(), entries);
            }
        }
        entries.add(new Yaml.Entry(new Yaml.Text(FLAG, step, true), set(new Yaml.Mapping(FLAG, List.of()), rest)));
        return new Yaml.Mapping(node.place(), entries);
    }

    private InputError mistake(String problem) {
        return new InputError("--sweep " + key + ": " + problem);
    }
}
