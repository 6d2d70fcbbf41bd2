package io.qpsim.scenarios.internal.format;

import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds scenario files. */
public final class ScenarioFiles {
    private ScenarioFiles() {}

    /**
     * A file itself; or the YAML files in a folder and below, by name. Hidden files, such as an editor's, are passed
     * over.
     */
    public static List<Path> under(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = all.filter(file -> !Files.isDirectory(file) && isScenario(path.relativize(file)))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new InputError(path + ":1:1: this folder holds no .yaml or .yml file");
            }
            return files;
        } catch (IOException | UncheckedIOException e) {
            throw new InputError(path + ":1:1: cannot read the folder: " + e.getMessage());
        }
    }

    private static boolean isScenario(Path relative) {
        return Words.fold(relative.toString()).matches("(?s).*\\.ya?ml")
                && IntStream.range(0, relative.getNameCount())
                        .noneMatch(i -> relative.getName(i).toString().startsWith("."));
    }
}
