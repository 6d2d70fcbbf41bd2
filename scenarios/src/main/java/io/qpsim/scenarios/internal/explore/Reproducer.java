package io.qpsim.scenarios.internal.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.qpsim.scenarios.internal.format.ScenarioFiles;
import io.qpsim.scenarios.internal.output.OutputFile;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.scenarios.internal.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A scenario that shows a find.
 *
 * @param files its config, includes and packet scripts, by their paths from its folder
 */
public record Reproducer(String text, Map<String, String> files) {
    public static final String DEFAULT_FOLDER = "qpsim-failures";

    private static final Pattern NAME = Pattern.compile("(?s).+-(iwarp|roce|ib)--?\\d+(-\\d+)?\\.yaml");

    /** Whether exploring has saved the file, in this folder or in the default one. */
    public static boolean isOne(Path file, Path folder) {
        Path parent = requireNonNull(file.toAbsolutePath().normalize().getParent());
        return NAME.matcher(String.valueOf(file.getFileName())).matches()
                && (parent.endsWith(DEFAULT_FOLDER)
                        || parent.equals(folder.toAbsolutePath().normalize()));
    }

    /**
     * The scenarios that a path stands for. A folder does not stand for the reproducers in it, unless it holds no
     * others.
     */
    public static List<Path> filesToExplore(Path path, Path folder) {
        List<Path> all = ScenarioFiles.under(path);
        List<Path> others = all.stream().filter(file -> !isOne(file, folder)).toList();
        return others.isEmpty() ? all : others;
    }

    /** Gives a scenario the key {@code reproduces}, in place of any that it has. */
    static Yaml recording(Failure failure, Yaml scenario) {
        Yaml keys = Trees.with(
                Trees.empty(scenario), "version", BuildDigest.versionOfOurCode().orElse("of an unknown version"));
        keys = Trees.with(keys, "kind", failure.kind().toString());
        if (failure.host() != null) {
            keys = Trees.with(keys, "host", new Yaml.Text(scenario.place(), failure.host(), false));
        }
        keys = Trees.with(keys, "check", failure.check());
        if (failure.isWrongData()) {
            keys = Trees.with(keys, "wrong_data", "true");
        }
        keys = Trees.with(keys, "message", new Yaml.Text(scenario.place(), failure.message(), false));
        return Trees.with(scenario, "reproduces", keys);
    }

    /** A file that is there already is kept, unless it says the same. */
    Path save(Path folder, Scenario scenario, long seed) {
        String name = OutputFile.stem(String.valueOf(scenario.file().getFileName())) + "-" + scenario.transport() + "-"
                + seed;
        try {
            Files.createDirectories(folder);
            for (Map.Entry<String, String> copy : files.entrySet()) {
                Path file = folder.resolve(copy.getKey());
                if (holdsOther(file, copy.getValue())) {
                    throw new InputError(file + ": this copy has been edited, and the reproducer of seed " + seed
                            + " needs it as it was; move it away");
                }
                Files.createDirectories(requireNonNull(file.getParent()));
                write(file, copy.getValue());
            }
            Path file = folder.resolve(name + ".yaml");
            for (int copy = 2; holdsOther(file, text); copy++) {
                file = folder.resolve(name + "-" + copy + ".yaml");
            }
            write(file, text);
            return file;
        } catch (IOException e) {
            throw new InputError(folder + ": cannot save the reproducer of seed " + seed + ": " + e);
        }
    }

    private static boolean holdsOther(Path file, String text) throws IOException {
        return Files.exists(file) && !Arrays.equals(Files.readAllBytes(file), text.getBytes(UTF_8));
    }

    private static void write(Path file, String text) {
        OutputFile.write(file, stream -> stream.write(text.getBytes(UTF_8)));
    }
}
