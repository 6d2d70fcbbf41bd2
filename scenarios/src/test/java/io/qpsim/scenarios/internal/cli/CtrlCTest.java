package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it needs signals")
class CtrlCTest {
    @Test
    void liveRunsThatHadNotBegunAreListedAsFailed(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("1.yaml"), "{qpsim: 1, hosts: {a: {steps: [sleep: 1ms]}}}");
        Files.writeString(folder.resolve("2.yaml"), "{qpsim: 1, hosts: {a: {steps: [sleep: 25s]}}}");
        Files.copy(folder.resolve("1.yaml"), folder.resolve("3.yaml"));
        Path junit = folder.resolve("out.xml");
        Process run = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        "--live",
                        folder.toString(),
                        "--junit=" + junit)
                .redirectErrorStream(true)
                .start();

        assertThat(run.inputReader().lines().anyMatch(line -> line.startsWith("PASS")))
                .isTrue();
        run.toHandle().destroy(); // Java treats SIGTERM as it does Ctrl-C.

        assertThat(run.waitFor()).isEqualTo(143);
        assertThat(junit).content().contains("tests=\"3\" failures=\"2\"", "interrupted");
    }
}
