package io.qpsim.scenarios.internal.output;

import static java.util.Objects.requireNonNullElse;

import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Writes outputs whole or not at all. */
public final class OutputFile {
    private static final Pattern DESCRIPTOR = Pattern.compile("(/dev|/proc/\\d+(/task/\\d+)?)/fd/\\d+");
    private static final int MOST_LINKS = 40;

    private OutputFile() {}

    public interface Contents {
        void writeTo(OutputStream stream) throws IOException;
    }

    /**
     * The file itself for one run. For several, {@code out.pcapng} becomes {@code out-hello-iwarp.pcapng} and so on.
     */
    public static List<Path> oneForEach(Path file, List<String> runs) {
        if (runs.size() == 1) {
            return List.of(file);
        }
        String name = String.valueOf(file.getFileName());
        Set<Path> files = new LinkedHashSet<>();
        for (String run : runs) {
            String base = stem(name) + "-" + run;
            int copy = 1;
            while (!files.add(file.resolveSibling(base
                    + (copy == 1 ? "" : "-" + copy)
                    + name.substring(stem(name).length())))) {
                copy++;
            }
        }
        return List.copyOf(files);
    }

    public static void checkAll(List<Path> outputs, List<Path> inputs) {
        Set<Path> used = inputs.stream().map(OutputFile::real).collect(Collectors.toCollection(HashSet::new));
        for (Path output : outputs) {
            if (Files.isDirectory(output)) {
                throw new InputError(output + ": this is a folder; name a file");
            }
            if (isStream(output)) {
                checkStream(output);
            } else {
                checkFolder(output);
            }
            if (!discards(output) && !used.add(real(output))) {
                throw new InputError(output + ": this file is also an input or another output; name another");
            }
        }
    }

    /** A descriptor that the shell did not open may be one of Java's own, which it has opened for reading. */
    private static void checkStream(Path output) {
        Optional<Path> descriptor = descriptor(output);
        if (descriptor.isPresent() && !isOpenForWriting(descriptor.get())) {
            throw new InputError(output + ": this descriptor is not open for writing; redirect it, as in '"
                    + descriptor.get().getFileName() + ">FILE', or name a file");
        }
        if (!Files.isWritable(output)) {
            throw new InputError(output + ": cannot write there; name a file in another folder");
        }
    }

    private static boolean isOpenForWriting(Path descriptor) {
        try {
            return Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
                    .contains(PosixFilePermission.OWNER_WRITE);
        } catch (IOException closed) {
            return false;
        }
    }

    private static void checkFolder(Path output) {
        Path target = real(output);
        Path folder = requireNonNullElse(target.getParent(), target);
        if (Files.isSymbolicLink(target)) {
            throw new InputError(output + ": this link leads round in a circle; name a file");
        }
        if (!Files.isDirectory(folder)) {
            throw new InputError(output + ": the folder " + folder + " does not exist; make it first");
        }
        if (!takesFiles(folder)) {
            throw new InputError(output + ": cannot write there; name a file in another folder");
        }
    }

    /** A probe tells more than the permissions do, which root passes everywhere. */
    public static boolean takesFiles(Path folder) {
        try {
            Files.delete(Files.createTempFile(folder, ".qpsim-", ".part"));
            return true;
        } catch (IOException refused) {
            return false;
        }
    }

    public static void write(Path file, Contents contents) {
        try {
            if (isStream(file)) {
                fill(file, contents);
            } else {
                replace(real(file), contents);
            }
        } catch (IOException | UncheckedIOException e) {
            Throwable root = ExceptionUtils.getRootCause(e);
            throw new InputError(file + ": cannot write the file: "
                    + (root instanceof FileSystemException ofDraft
                            ? requireNonNullElse(ofDraft.getReason(), "its folder refuses it")
                            : root.getMessage()));
        }
    }

    private static void replace(Path target, Contents contents) throws IOException {
        Path draft = draftBeside(target);
        try {
            discardAtExit(draft);
            fill(draft, contents);
            keepPermissions(target, draft);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** It appends, because a descriptor may lead to a log. */
    private static void fill(Path file, Contents contents) throws IOException {
        try (OutputStream stream =
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.APPEND), 1 << 16)) {
            contents.writeTo(stream);
        }
    }

    /** Made exclusively: threads share a process id, and so may the processes of two containers. */
    private static Path draftBeside(Path target) throws IOException {
        for (int copy = 1; ; copy++) {
            try {
                return Files.createFile(target.resolveSibling(
                        ".qpsim-" + ProcessHandle.current().pid() + "-" + copy + ".part"));
            } catch (FileAlreadyExistsException taken) {
                // The next may be free.
            }
        }
    }

    private static void keepPermissions(Path target, Path draft) throws IOException {
        if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
    }

    private static void discardAtExit(Path draft) {
        try {
            draft.toFile().deleteOnExit();
        } catch (IllegalStateException exitHasBegun) {
            // We are saving after Ctrl-C, and will have moved it before the end.
        }
    }

    /** Such as a pipe to Wireshark, or {@code /dev/fd/3}, which must be written and not replaced. */
    public static boolean isStream(Path file) {
        return descriptor(file).isPresent()
                || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
    }

    /** Any number of outputs may go to {@code /dev/null}. */
    public static boolean discards(Path file) {
        return real(file).equals(Path.of("/dev/null"));
    }

    /** The entry among a process's open files that the path leads through, as {@code /dev/stdout} does. */
    public static Optional<Path> descriptor(Path file) {
        return links(file).stream()
                .filter(link -> DESCRIPTOR.matcher(link.toString()).matches())
                .findFirst();
    }

    /** Where the path leads, even if there is no file yet. */
    public static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException absent) {
            List<Path> links = links(file);
            return links.get(links.size() - 1);
        }
    }

    /** The path, and then the target of each link in turn. */
    private static List<Path> links(Path file) {
        List<Path> links = new ArrayList<>(List.of(inRealFolder(file.toAbsolutePath())));
        try {
            for (Path last = links.get(0); Files.isSymbolicLink(last) && links.size() < MOST_LINKS; ) {
                last = inRealFolder(last.resolveSibling(Files.readSymbolicLink(last)));
                links.add(last);
            }
        } catch (IOException gone) {
            // It ends where it could last be followed.
        }
        return links;
    }

    private static Path inRealFolder(Path file) {
        try {
            return file.resolveSibling(".").toRealPath().resolve(requireNonNullElse(file.getFileName(), file));
        } catch (IOException absent) {
            return file;
        }
    }

    public static String stem(String name) {
        return name.replaceFirst("(?<=.)\\.[^.]*$", "");
    }
}
