package io.qpsim.scenarios.internal.cluster;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A certificate authority that keytool makes, and the one certificate that it has signed. All have the same names. */
final class Authority {
    private static final String PASSWORD = "password";

    private final KeyStore keys;

    Authority(Path store) throws Exception {
        keytool(store, "-alias ca -dname CN=authority -ext bc:c");
        keytool(store, "-alias node -dname CN=qpsim -signer ca");
        keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    }

    /** Fills a folder for {@code --tls}. */
    Path issue(Path folder, Authority trusted) throws Exception {
        Files.createDirectories(folder);
        pem(
                folder.resolve("ca.crt"),
                "CERTIFICATE",
                trusted.keys.getCertificate("ca").getEncoded());
        pem(
                folder.resolve("tls.crt"),
                "CERTIFICATE",
                keys.getCertificate("node").getEncoded());
        pem(
                folder.resolve("tls.key"),
                "PRIVATE KEY",
                keys.getKey("node", PASSWORD.toCharArray()).getEncoded());
        return folder;
    }

    private static void keytool(Path store, String flags) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", store.toString()));
        command.addAll(List.of(
                ("-J-XX:TieredStopAtLevel=1 -genkeypair -keyalg RSA -keysize 2048 -storepass " + PASSWORD + " " + flags)
                        .split(" ")));
        Fixtures.output(command);
    }

    private static void pem(Path file, String label, byte[] der) throws IOException {
        Files.writeString(
                file,
                "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder().encodeToString(der) + "\n-----END " + label
                        + "-----\n");
    }
}
