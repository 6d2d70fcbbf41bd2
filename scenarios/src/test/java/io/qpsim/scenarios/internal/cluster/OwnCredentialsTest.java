package io.qpsim.scenarios.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it needs POSIX permissions")
class OwnCredentialsTest {
    @TempDir
    Path home;

    @Test
    void nodesThatStartAtOnceGetOneKeyThatOnlyTheirUserCanRead() throws Exception {
        Path folder = home.resolve("credentials");
        Callable<String> start =
                () -> Files.readString(OwnCredentials.in(folder).resolve("tls.key"));
        ExecutorService nodes = Executors.newFixedThreadPool(3);
        Set<String> keys = new HashSet<>();
        for (Future<String> key : nodes.invokeAll(Collections.nCopies(3, start))) {
            keys.add(key.get());
        }
        nodes.shutdown();

        assertThat(keys).containsExactly(start.call());
        assertThat(home.toFile().list()).containsExactly("credentials");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("ca.crt", "tls.crt", "tls.key");
        assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
        assertThat(Files.getPosixFilePermissions(folder.resolve("tls.key")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rwxr-x---", "rwx---r-x", "rwx----w-", "rwx-----x"})
    void aFolderThatIsOpenToOthersIsRefused(String permissions) throws IOException {
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString(permissions));

        assertThatThrownBy(() -> OwnCredentials.in(home)).hasMessageContainingAll(permissions, "delete the folder");
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void aHomeThatIsMissingGetsARemedy() {
        assertThatThrownBy(() -> OwnCredentials.in(home.resolve("none/credentials")))
                .hasMessageContaining("set HOME");
    }
}
