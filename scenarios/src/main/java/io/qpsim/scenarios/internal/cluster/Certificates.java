package io.qpsim.scenarios.internal.cluster;

import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.util.Map;
import org.apache.pekko.pki.pem.DERPrivateKeyLoader;
import org.apache.pekko.pki.pem.PEMDecoder;
import org.apache.pekko.remote.artery.tcp.ssl.RotatingKeysSSLEngineProvider;

/**
 * The folder of {@code --tls}. Artery reads it at the first connection and only logs what is wrong, so we look first.
 */
final class Certificates {
    private Certificates() {}

    static Map<String, String> settings(Path folder) {
        Path authority = existing(folder.resolve("ca.crt"));
        Path own = existing(folder.resolve("tls.crt"));
        Path key = existing(folder.resolve("tls.key"));
        certificate(authority);
        if (!(certificate(own).getPublicKey() instanceof RSAKey certified
                && certified.getModulus().equals(key(key).getModulus()))) {
            throw new InputError(key + ": this is not the RSA key that " + own + " certifies");
        }
        String ssl = "pekko.remote.artery.ssl.";
        return Map.of(
                "pekko.remote.artery.transport",
                "tls-tcp",
                ssl + "ssl-engine-provider",
                RotatingKeysSSLEngineProvider.class.getName(),
                ssl + "rotating-keys-engine.ca-cert-file",
                authority.toString(),
                ssl + "rotating-keys-engine.cert-file",
                own.toString(),
                ssl + "rotating-keys-engine.key-file",
                key.toString());
    }

    private static Path existing(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new InputError(
                    file
                            + ": no such file, or no permission to read it; --tls takes a folder with ca.crt, tls.crt and tls.key");
        }
        return file;
    }

    private static X509Certificate certificate(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            X509Certificate certificate =
                    (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(in);
            certificate.checkValidity();
            return certificate;
        } catch (CertificateExpiredException | CertificateNotYetValidException e) {
            throw new InputError(
                    file + ": the certificate is not valid today (" + e.getMessage() + "); make a new one");
        } catch (IOException | CertificateException e) {
            throw new InputError(file + ": this is not a certificate; save it as PEM, with no byte order mark");
        }
    }

    private static RSAKey key(Path file) {
        try {
            return (RSAKey) DERPrivateKeyLoader.load(PEMDecoder.decode(Files.readString(file)));
        } catch (Exception e) { // Scala does not declare its checked exceptions.
            throw new InputError(
                    file + ": this is not an RSA key; save it as PEM, with no password or byte order mark");
        }
    }
}
