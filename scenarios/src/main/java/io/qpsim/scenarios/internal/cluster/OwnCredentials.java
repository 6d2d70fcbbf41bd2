package io.qpsim.scenarios.internal.cluster;

import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a node uses without {@code --tls}: a folder like that flag's, which only its user can read. */
final class OwnCredentials {
    private static final String PROPERTY = "qpsim.credentials";

    private OwnCredentials() {}

    static Map<String, String> settings() {
        Path folder = in(folder());
        try {
            return Certificates.settings(folder);
        } catch (InputError damaged) {
            throw new InputError(folder
                    + ": the cluster's credentials are damaged; delete the folder, and qpsim will make new ones");
        }
    }

    /** Java's {@code user.home} ignores {@code HOME}, which is how a container or a CI job gets a home. */
    static Path folder() {
        String home = Optional.ofNullable(System.getenv("HOME"))
                .filter(name -> !name.isEmpty())
                .orElse(System.getProperty("user.home"));
        return Optional.ofNullable(System.getProperty(PROPERTY))
                .map(Path::of)
                .orElse(Path.of(home, ".qpsim-cluster"))
                .toAbsolutePath();
    }

    /** Makes them on first use, and returns the folder once it is known to be private. */
    static Path in(Path folder) {
        try {
            if (Files.exists(folder)) {
                checkPrivate(folder);
            }
            if (!isFilled(folder)) {
                make(folder);
                checkPrivate(folder);
            }
            return folder;
        } catch (IOException e) {
            throw new InputError(folder + ": cannot keep the cluster's credentials here (" + e.getMessage()
                    + "); set HOME to a folder of your own, or give --tls DIR");
        }
    }

    /** The folder appears whole, by a rename. Of several processes that start at once, only one's succeeds. */
    private static void make(Path folder) throws IOException {
        Path draft = Files.createTempDirectory(folder.resolveSibling("."), ".qpsim-");
        Map<String, String> files = OneOffAuthority.issue();
        try {
            for (Map.Entry<String, String> file : files.entrySet()) {
                // A temporary file is private from the start, and stays so if the folder is copied.
                Path written = Files.writeString(Files.createTempFile(draft, null, null), file.getValue());
                Files.move(written, draft.resolve(file.getKey()));
            }
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException lost) {
            for (String name : files.keySet()) {
                Files.deleteIfExists(draft.resolve(name));
            }
            Files.delete(draft);
            if (!isFilled(folder)) {
                throw lost;
            }
        }
    }

    private static boolean isFilled(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.findAny().isPresent();
        }
    }

    /** Windows has no such permissions, and keeps other users out of a home folder by itself. */
    private static void checkPrivate(Path folder) throws IOException {
        if (Files.getFileAttributeView(folder, PosixFileAttributeView.class) == null) {
            return;
        }
        PosixFileAttributes attributes = Files.readAttributes(folder, PosixFileAttributes.class);
        String permissions = PosixFilePermissions.toString(attributes.permissions());
        if (!permissions.endsWith("------") || !attributes.owner().equals(thisUser())) {
            throw new InputError(folder + ": other users can read or write the cluster's credentials (" + permissions
                    + ", owned by " + attributes.owner().getName()
                    + "); delete the folder, and qpsim will make new ones");
        }
    }

    /** The owner of a new file. A user need not have a name to be looked up by. */
    private static UserPrincipal thisUser() throws IOException {
        Path probe = Files.createTempFile("qpsim", null);
        try {
            return Files.getOwner(probe);
        } finally {
            Files.delete(probe);
        }
    }
}
