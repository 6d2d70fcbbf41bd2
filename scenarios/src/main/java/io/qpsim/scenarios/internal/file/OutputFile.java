package io.qpsim.scenarios.internal.file;

import static java.util.Objects.requireNonNullElse;

import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Writes outputs whole or not at all. */
public final class OutputFile {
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
            Path folder = real(output).getParent();
            if (Files.isDirectory(output) || folder == null) {
                throw new InputError(output + ": this is a folder; name a file");
            }
            if (!Files.isDirectory(folder)) {
                throw new InputError(output + ": the folder " + folder + " does not exist; make it first");
            }
            if (isDevice(output) ? !Files.isWritable(output) : !takesFiles(folder)) {
                throw new InputError(output + ": cannot write there; name a file in another folder");
            }
            if (!isDevice(output) && !used.add(real(output))) {
                throw new InputError(output + ": this file is also an input or another output; name another");
            }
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
        Path target = real(file);
        Path draft = isDevice(file)
                ? file
                : target.resolveSibling(".qpsim-" + ProcessHandle.current().pid() + ".part");
        try {
            try (OutputStream stream = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 16)) {
                if (!draft.equals(file)) {
                    discardAtExit(draft);
                }
                contents.writeTo(stream);
            }
            if (!draft.equals(file)) {
                keepPermissions(target, draft);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException | UncheckedIOException e) {
            Throwable root = ExceptionUtils.getRootCause(e);
            throw new InputError(file + ": cannot write the file: "
                    + (root instanceof FileSystemException ofDraft
                            ? requireNonNullElse(ofDraft.getReason(), "its folder refuses it")
                            : root.getMessage()));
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

    /** Such as a pipe to Wireshark, which must be written and not replaced. */
    private static boolean isDevice(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException absent) {
            return file.toAbsolutePath().normalize();
        }
    }

    public static String stem(String name) {
        return name.replaceFirst("(?<=.)\\.[^.]*$", "");
    }
}
