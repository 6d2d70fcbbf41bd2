package io.qpsim.scenarios.internal.cluster;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import org.bouncycastle.asn1.ASN1GeneralizedTime;
import org.bouncycastle.asn1.ASN1UTCTime;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** A certificate authority that signs one node certificate. Its key is never saved, so it can sign no other. */
final class OneOffAuthority {
    private static final X500Name AUTHORITY = new X500Name("CN=qpsim-ca");
    private static final X500Name NODE = new X500Name("CN=qpsim");
    private static final Time LONG_AGO = new Time(new ASN1UTCTime("000101000000Z"));
    /** RFC 5280 4.1.2.5: no expiry. */
    private static final Time NEVER = new Time(new ASN1GeneralizedTime("99991231235959Z"));

    private OneOffAuthority() {}

    /** The PEM files of a folder for {@code --tls}, by name. */
    static Map<String, String> issue() throws IOException {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            KeyPair authority = generator.generateKeyPair();
            KeyPair node = generator.generateKeyPair();
            return Map.of(
                    "ca.crt", certificate(1, AUTHORITY, authority, authority),
                    "tls.crt", certificate(2, NODE, node, authority),
                    "tls.key", pem("PRIVATE KEY", node.getPrivate().getEncoded()));
        } catch (NoSuchAlgorithmException | OperatorCreationException e) {
            throw new IllegalStateException("every Java has RSA and SHA-256", e);
        }
    }

    private static String certificate(int serial, X500Name name, KeyPair keys, KeyPair authority)
            throws IOException, OperatorCreationException {
        return pem(
                "CERTIFICATE",
                new JcaX509v3CertificateBuilder(
                                AUTHORITY, BigInteger.valueOf(serial), LONG_AGO, NEVER, name, keys.getPublic())
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(name.equals(AUTHORITY)))
                        .build(new JcaContentSignerBuilder("SHA256withRSA").build(authority.getPrivate()))
                        .getEncoded());
    }

    private static String pem(String label, byte[] der) throws IOException {
        StringWriter text = new StringWriter();
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(label, der));
        }
        return text.toString();
    }
}
