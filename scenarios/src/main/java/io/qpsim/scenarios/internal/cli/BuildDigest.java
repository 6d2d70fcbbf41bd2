package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells builds of one version apart. It is taken from the code that is running, so it needs no git and cannot be stale,
 * and it leaves out times and places, so equal builds agree.
 */
final class BuildDigest {
    private static final int DIGITS = 16;

    private BuildDigest() {}

    static String ofThisProcess() {
        return of(Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(Path::of)
                .toList());
    }

    /** Covers our classes and resources, and of each library its file's name, which holds its version. */
    static String of(List<Path> classPath) {
        SortedSet<String> parts = new TreeSet<>();
        try {
            for (Path entry : classPath) {
                if (Files.isDirectory(entry)) {
                    addOurFiles(entry, parts);
                } else if (String.valueOf(entry.getFileName()).startsWith("qpsim-")) {
                    try (FileSystem jar = FileSystems.newFileSystem(entry)) {
                        addOurFiles(jar.getPath("/"), parts);
                    }
                } else if (!isOnlyForClusters(entry)) {
                    parts.add(String.valueOf(entry.getFileName()));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sha256(String.join("\n", parts).getBytes(UTF_8)).substring(0, DIGITS);
    }

    /** The launcher adds these for some commands only, and every command should tell the same digest. */
    private static boolean isOnlyForClusters(Path jar) {
        return jar.resolveSibling("").endsWith(Path.of("lib", "cluster"));
    }

    private static void addOurFiles(Path root, SortedSet<String> parts) throws IOException {
        Path ours = root.resolve("io/qpsim");
        if (Files.isDirectory(ours)) {
            try (Stream<Path> all = Files.walk(ours)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    parts.add(ours.relativize(file) + " " + sha256(Files.readAllBytes(file)));
                }
            }
        }
    }

    private static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
