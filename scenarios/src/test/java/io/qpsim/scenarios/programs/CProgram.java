package io.qpsim.scenarios.programs;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compiles the programs of {@code src/test/c}, once each. CFLAGS is honoured, for the sanitizers. */
final class CProgram {
    private static final Path SOURCES = Fixtures.ROOT.resolve("scenarios/src/test/c");
    private static final Map<List<String>, Path> BUILT = new HashMap<>();

    private CProgram() {}

    static Path of(String name, String... flags) {
        return of(SOURCES.resolve(name + ".c"), "cc", flags);
    }

    static synchronized Path of(Path source, String compiler, String... flags) {
        Fixtures.requireExec(compiler);
        List<String> command = new ArrayList<>(
                List.of(compiler, "-g", "-D_GNU_SOURCE", source.toString(), "-lrdmacm", "-libverbs", "-pthread"));
        command.addAll(List.of(flags));
        Pattern.compile(" ")
                .splitAsStream(System.getenv().getOrDefault("CFLAGS", ""))
                .filter(flag -> !flag.isEmpty())
                .forEach(command::add);
        return BUILT.computeIfAbsent(command, unused -> compile(command, source));
    }

    /** Such as {@code accidents.c:23}, for the line that ends with this comment. */
    static String lineOf(String name, String comment) {
        try {
            List<String> lines = Files.readAllLines(SOURCES.resolve(name + ".c"));
            return name + ".c:"
                    + (1
                            + IntStream.range(0, lines.size())
                                    .filter(at -> lines.get(at).endsWith("/* " + comment + " */"))
                                    .findFirst()
                                    .orElseThrow());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path compile(List<String> command, Path source) {
        try {
            Path folder = Files.createTempDirectory(
                    Files.createDirectories(Fixtures.ROOT.resolve("scenarios/target/programs")), "");
            Path program = folder.resolve(source.getFileName().toString().replace(".c", ""));
            Fixtures.output(Stream.concat(command.stream(), Stream.of("-o", program.toString()))
                    .toList());
            return program;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
