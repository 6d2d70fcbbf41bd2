package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.internal.explore.BuildDigest;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildDigestTest {
    private static final Path LIBRARY = Path.of("lib", "library-1.jar");

    @TempDir
    Path folder;

    @Test
    void equalCodeHasOneDigestWhereverItLiesAndWhateverTheCommand() throws IOException {
        Path classes = folder.resolve("classes");
        write(classes, "A.class", "code");

        assertThat(BuildDigest.of(List.of(jar("qpsim-a.jar", "A.class", "code"), LIBRARY)))
                .isEqualTo(BuildDigest.of(
                        List.of(folder.resolve(LIBRARY), classes, Path.of("lib", "cluster", "remote-1.jar"))));
    }

    @Test
    void aChangeToAFileItsNameOrALibraryGivesAnother() throws IOException {
        Path first = jar("qpsim-a.jar", "A.class", "code");

        assertThat(List.of(
                        BuildDigest.of(List.of(first, LIBRARY)),
                        BuildDigest.of(List.of(jar("qpsim-b.jar", "A.class", "mode"), LIBRARY)),
                        BuildDigest.of(List.of(jar("qpsim-c.jar", "a.conf", "code"), LIBRARY)),
                        BuildDigest.of(List.of(first, Path.of("lib", "library-2.jar")))))
                .doesNotHaveDuplicates();
    }

    @Test
    void theVersionThatNodesCompareEndsWithIt() {
        assertThat(NodeOptions.version())
                .isEqualTo(Invocation.of("--version").out().strip())
                .matches("qpsim \\S+ \\(build \\p{XDigit}{16}\\)");
    }

    private Path jar(String name, String file, String contents) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve(name), Map.of("create", "true"))) {
            write(jar.getPath("/"), file, contents);
        }
        return folder.resolve(name);
    }

    private static void write(Path root, String file, String contents) throws IOException {
        Files.writeString(Files.createDirectories(root.resolve("io/qpsim")).resolve(file), contents);
    }
}
