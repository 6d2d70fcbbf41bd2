package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
    @TempDir
    Path folder;

    @Test
    void theStarterPassesOnEveryTransportAndWithItsOtherProfile() throws IOException {
        Path file = folder.resolve("my first.yaml");
        assertThat(Invocation.of("init", file).status()).isZero();
        assertThat(Invocation.of("run", file, "--transport", "iwarp,roce,ib").out())
                .contains("3 passed, 0 failed");

        Files.writeString(file, Files.readString(file).replace("# profile:", "profile:"));
        assertThat(Invocation.of("run", file).status()).isZero();
    }

    @Test
    void aFileIsNeverOverwritten() throws IOException {
        Path file = Files.writeString(folder.resolve("mine.yaml"), "mine");
        assertRefused(file, "never overwrites");
        assertThat(file).hasContent("mine");
    }

    @Test
    void aLinkIsNotFollowed() throws IOException {
        Path target = folder.resolve("target.yaml");
        assertRefused(Files.createSymbolicLink(folder.resolve("link.yaml"), target), "never overwrites");
        assertThat(target).doesNotExist();
    }

    @Test
    void aBadPathIsNamed() {
        assertRefused(folder, "this is a folder");
        assertRefused(folder.resolve("missing/new.yaml"), "make it first");
    }

    private static void assertRefused(Path file, String message) {
        Invocation init = Invocation.of("init", file);
        assertThat(init.err()).startsWith(file + ": ").contains(message);
        assertThat(init.status()).isEqualTo(2);
    }
}
