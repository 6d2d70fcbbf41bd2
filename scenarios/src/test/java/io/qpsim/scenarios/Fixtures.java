package io.qpsim.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folders and programs that tests need. One that is missing skips the test, but fails it in CI. */
public final class Fixtures {
    public static final Path ROOT =
            Path.of(System.getProperty("qpsim.root", "..")).toAbsolutePath().normalize();

    static {
        // Keeps the nodes that tests start in this process out of the real home folder.
        ROOT.resolve("target").toFile().mkdirs();
        System.setProperty(
                "qpsim.credentials", ROOT.resolve("target/test-credentials").toString());
    }

    /** The default text of an object, an array, a lambda, a record or an Optional. */
    private static final Pattern JAVA_OBJECT =
            Pattern.compile("@\\p{XDigit}{4}|\\$\\$Lambda|\\[(?<=\\w.)(\\w+=|])|Optional(Int|Long)?[.\\[]");

    private Fixtures() {}

    /** Long sweeps over seeds are left to CI, so that the tests stay quick elsewhere. */
    public static int seeds() {
        return isCi() ? 100 : 10;
    }

    public static Path example(String name) {
        return ROOT.resolve("scenarios/examples/" + name + ".yaml");
    }

    public static boolean showsJavaObject(String text) {
        return JAVA_OBJECT.matcher(text).find();
    }

    public static Path shared(String path) {
        return requireFile(ROOT.resolveSibling("shared").resolve(path));
    }

    public static Path requireFile(Path file) {
        require(Files.exists(file), file + " is missing");
        return file;
    }

    public static void requireProgram(String name) {
        require(
                Pattern.compile(File.pathSeparator)
                        .splitAsStream(System.getenv("PATH"))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, name))),
                name + " is not installed");
    }

    /** This build can run programs, and these are installed. */
    public static void requireExec(String... programs) {
        require(
                Fixtures.class.getResource("/io/qpsim/actors/internal/process/supervisor") != null,
                "qpsim was built without a C compiler or rdma-core's headers");
        Stream.of(programs).forEach(Fixtures::requireProgram);
    }

    /** The standard output of a program that must succeed. */
    public static String output(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as("the exit status of %s, after %s", command, output)
                .isZero();
        return output;
    }

    private static boolean isCi() {
        return "true".equals(System.getenv("CI"));
    }

    private static void require(boolean present, String reason) {
        if (isCi()) {
            assertThat(present).as(reason).isTrue();
        }
        assumeTrue(present, reason);
    }
}
