package io.qpsim.actors.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** What the build has made of {@code src/main/c}, and the private folder into which each program gets a copy. */
final class NativeFiles {
    static final String VERBS = "libibverbs.so.1";
    static final String CM = "librdmacm.so.1";
    static final String SUPERVISOR = "supervisor";
    static final String SSH = "ssh";
    private static final AtomicInteger FOLDERS = new AtomicInteger();
    /** What is left of the 108 bytes of a socket's address. */
    private static final int LONGEST_TEMPORARY_FOLDER = 75;

    private NativeFiles() {}

    static void require() {
        Checks.require(
                System.getProperty("os.name").equals("Linux")
                        && System.getProperty("os.arch").equals("amd64"),
                Errno.EOPNOTSUPP,
                "programs run only on Linux for x86-64; try a virtual machine or a container");
        Checks.require(
                NativeFiles.class.getResource(SUPERVISOR) != null,
                Errno.EOPNOTSUPP,
                "this qpsim was built without a C compiler or rdma-core's headers, so it cannot run programs; install gcc, libibverbs-dev and librdmacm-dev (on Fedora: gcc and rdma-core-devel), and build it again");
        Checks.require(
                Files.exists(Path.of("/proc/thread-self/children")),
                Errno.EOPNOTSUPP,
                "programs need /proc, and a kernel with CONFIG_PROC_CHILDREN");
        String temporary = temporaryFolder().toString();
        Checks.require(
                temporary.getBytes(UTF_8).length <= LONGEST_TEMPORARY_FOLDER && !temporary.matches(".*[ :].*"),
                Errno.EINVAL,
                "the temporary folder " + temporary
                        + " is too long, or has a space or a colon; name another with -Djava.io.tmpdir");
    }

    /** Only this user can enter it. Its name always has the same length, so that addresses on the stack stay the same. */
    static Path newFolder() throws IOException {
        Path folder = temporaryFolder()
                .resolve("qpsim-%07d-%08x".formatted(ProcessHandle.current().pid(), FOLDERS.incrementAndGet()));
        try {
            return Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (FileAlreadyExistsException leftOver) {
            return newFolder();
        }
    }

    static void copyTo(Path folder) throws IOException {
        for (String name : List.of(VERBS, CM, SUPERVISOR, SSH)) {
            try (InputStream file = requireNonNull(NativeFiles.class.getResourceAsStream(name))) {
                Files.copy(file, folder.resolve(name));
            }
        }
        for (String name : List.of(SUPERVISOR, SSH)) {
            Files.setPosixFilePermissions(folder.resolve(name), PosixFilePermissions.fromString("r-x------"));
        }
        if (!Files.isExecutable(folder.resolve(SUPERVISOR))) {
            throw new AccessDeniedException(folder + " cannot hold programs");
        }
        // Without these, dlopen would load the system's libraries beside ours.
        for (String name : List.of(VERBS, CM)) {
            Files.createSymbolicLink(folder.resolve(name.replace(".1", "")), Path.of(name));
        }
    }

    /** The supervisor does this itself, if it has run. */
    static void remove(Path folder) {
        Stream.of(requireNonNullElse(folder.toFile().listFiles(), new File[0])).forEach(File::delete);
        folder.toFile().delete();
    }

    private static Path temporaryFolder() {
        return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    }
}
