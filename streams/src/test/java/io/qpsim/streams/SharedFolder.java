package io.qpsim.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Other people's captures and scripts. They have their own licences, so they lie outside the project. */
public final class SharedFolder {
    private static final Path ROOT = Path.of(System.getProperty("qpsim.root", ".."))
            .toAbsolutePath()
            .normalize()
            .resolveSibling("shared");

    private SharedFolder() {}

    /** One that is missing skips the test, but fails it in CI. */
    public static Path path(String name) {
        Path path = ROOT.resolve(name);
        if (!"true".equals(System.getenv("CI"))) {
            assumeTrue(Files.exists(path), "the third-party data is not at " + path);
        }
        assertThat(path).as("CI must have the third-party data").exists();
        return path;
    }

    /**
     * The rows of a folder's index whose files start with a prefix, by column. There must be at least {@code files}.
     */
    public static List<Map<String, String>> index(String folder, String prefix, int files) throws IOException {
        List<String> lines = Files.readAllLines(path(folder + "/INDEX.tsv"));
        String[] columns = lines.get(0).split("\t", -1);
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            if (line.startsWith(prefix)) {
                String[] cells = line.split("\t", -1);
                Map<String, String> row = new HashMap<>();
                for (int i = 0; i < columns.length; i++) {
                    row.put(columns[i], cells[i]);
                }
                rows.add(row);
            }
        }
        assertThat(rows).hasSizeGreaterThanOrEqualTo(files);
        return rows;
    }
}
