package io.qpsim.scenarios.internal.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.format.ExecReader;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.Yaml;
import io.qpsim.scenarios.internal.yaml.YamlWriter;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32C;

/** Makes a scenario run the same from anywhere, with no flags. */
final class Standalone {
    private Standalone() {}

    /** Writes into its tree what flags gave it, and the absolute paths of the files that it names. */
    static Yaml of(Scenario scenario, Yaml root, String defaultProfile, Optional<Path> config) {
        Yaml hosts = Trees.mapValues(
                Trees.get(root, "hosts").orElseThrow(),
                host -> (Trees.get(host, "profile").isPresent() || Trees.has(host, "raw", Units::bool))
                        ? host
                        : Trees.with(host, "profile", defaultProfile));
        Yaml tree = withPaths(
                Trees.with(
                        Trees.with(
                                root,
                                "hosts",
                                Trees.everyMapping(hosts, mapping -> withDirectory(mapping, scenario.file()))),
                        "transport",
                        scenario.transport().toString()),
                path -> scenario.file().resolveSibling(path).toAbsolutePath().toString());
        Yaml configured = config.filter(file -> Trees.get(tree, "config").isEmpty())
                .map(file -> Trees.with(tree, "config", file.toAbsolutePath().toString()))
                .orElse(tree);
        return scenario.isStrict() ? Trees.with(configured, "strict", "true") : configured;
    }

    /**
     * Has a tree name copies of its files, in a folder beside it. They keep their places relative to each other, for a
     * config includes others by relative paths.
     *
     * @param texts all that it reads, by absolute path
     */
    static Reproducer withCopies(Yaml tree, Map<String, String> texts) {
        List<Path> paths = new ArrayList<>();
        texts.keySet().forEach(file -> paths.add(Path.of(file).normalize()));
        withPaths(tree, named -> {
            paths.add(Path.of(named).normalize());
            return named;
        });
        Path root = paths.stream()
                .map(Path::getParent)
                .reduce(Standalone::commonFolder)
                .orElse(Path.of(""));
        UnaryOperator<String> inRoot =
                file -> root.relativize(Path.of(file).normalize()).toString().replace(File.separatorChar, '/');
        Map<String, String> copies = new TreeMap<>();
        texts.forEach((file, text) -> copies.put(inRoot.apply(file), text));
        // The name follows from the contents, so that reproducers share a folder and none changes another's.
        CRC32C crc = new CRC32C();
        crc.update(copies.toString().getBytes(UTF_8));
        String folder = "files-%08x/".formatted(crc.getValue());
        Map<String, String> files = new TreeMap<>();
        copies.forEach((file, text) -> files.put(folder + file, text));
        return new Reproducer(YamlWriter.write(withPaths(tree, file -> folder + inRoot.apply(file))), files);
    }

    /** Programs are not copied, so a reproducer runs them where they are. */
    private static Yaml withDirectory(Yaml mapping, Path file) {
        return Trees.execOf(mapping)
                .map(step -> {
                    String dir = Trees.get(step, "dir").orElse(step) instanceof Yaml.Text given && !given.isNothing()
                            ? given.text()
                            : "";
                    Path folder = Path.of(ExecReader.escape(
                            String.valueOf(file.toAbsolutePath().getParent())));
                    return Trees.with(
                            mapping,
                            "exec",
                            Trees.with(step, "dir", folder.resolve(dir).toString()));
                })
                .orElse(mapping);
    }

    private static Path commonFolder(Path one, Path other) {
        return other.startsWith(one) ? one : commonFolder(requireNonNull(one.getParent()), other);
    }

    private static Yaml withPaths(Yaml tree, UnaryOperator<String> change) {
        return Trees.everyMapping(tree, mapping -> {
            Yaml edited = mapping;
            for (String key : List.of("script", "config")) {
                if (Trees.get(mapping, key).orElse(mapping) instanceof Yaml.Text path && !path.isNothing()) {
                    edited = Trees.with(edited, key, change.apply(path.text()));
                }
            }
            return edited;
        });
    }
}
