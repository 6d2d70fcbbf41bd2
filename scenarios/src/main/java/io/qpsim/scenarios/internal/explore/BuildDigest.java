package io.qpsim.scenarios.internal.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.config.Settings;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Packet;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells builds of one version apart. It is taken from the code that is running, so it needs no git and cannot be stale,
 * and it leaves out times and places, so equal builds agree. Its first half is of our own code, and its second of the libraries.
 */
public final class BuildDigest {
    private static final int DIGITS_OF_A_HALF = 8;

    private BuildDigest() {}

    /** As {@code --version} shows it. */
    public static String versionWithLibraries() {
        return version(of(Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .map(Path::of)
                .toList()));
    }

    /**
     * The same for the command line and for the library, whose class path is its user's. Empty if a class loader hides
     * where our code lies.
     */
    static Optional<String> versionOfOurCode() {
        return OurCode.VERSION;
    }

    /** Read at its first use, which few runs come to. */
    private static final class OurCode {
        static final Optional<String> VERSION = read();

        private static Optional<String> read() {
            List<Path> modules = new ArrayList<>();
            try {
                for (Class<?> member : List.of(Settings.class, Packet.class, Simulation.class, BuildDigest.class)) {
                    CodeSource source = member.getProtectionDomain().getCodeSource();
                    if (source == null || source.getLocation() == null) {
                        return Optional.empty();
                    }
                    modules.add(Path.of(source.getLocation().toURI()));
                }
                return Optional.of(version(ofCode(modules)));
            } catch (URISyntaxException
                    | FileSystemNotFoundException
                    | IllegalArgumentException
                    | UncheckedIOException noFile) {
                return Optional.empty();
            }
        }
    }

    private static String version(String digest) {
        return requireNonNullElse(BuildDigest.class.getPackage().getImplementationVersion(), "(unpackaged)")
                + " (build " + digest + ")";
    }

    /** Covers our classes and resources, and of each library its file's name, which holds its version. */
    public static String of(List<Path> classPath) {
        SortedSet<String> libraries = new TreeSet<>();
        classPath.stream()
                .filter(entry -> !mayBeOurs(entry) && !isOnlyForClusters(entry))
                .forEach(jar -> libraries.add(String.valueOf(jar.getFileName())));
        return ofCode(classPath.stream().filter(BuildDigest::mayBeOurs).toList()) + half(libraries);
    }

    private static String ofCode(List<Path> foldersAndJars) {
        SortedSet<String> parts = new TreeSet<>();
        try {
            for (Path entry : foldersAndJars) {
                if (Files.isDirectory(entry)) {
                    addOurFiles(entry, parts);
                } else {
                    try (FileSystem jar = FileSystems.newFileSystem(entry)) {
                        addOurFiles(jar.getPath("/"), parts);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return half(parts);
    }

    private static String half(SortedSet<String> parts) {
        return sha256(String.join("\n", parts).getBytes(UTF_8)).substring(0, DIGITS_OF_A_HALF);
    }

    private static boolean mayBeOurs(Path entry) {
        return Files.isDirectory(entry) || String.valueOf(entry.getFileName()).startsWith("qpsim-");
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
