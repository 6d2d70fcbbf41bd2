package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scenarios that ask for much. */
class HeapTest {
    @TempDir
    Path folder;

    @Test
    void aHugeRegionCostsOnlyWhatIsWrittenAndCanBeCheckedWhole() throws IOException {
        Invocation run = Invocation.of("run", write("""
            server:
              steps:
                - reg_mr: {name: buf, size: 1TiB, access: [local_write, remote_write]}
                - recv: {size: 1TiB}
                - accept
                - expect_recv_wc
                - expect_memory: {local: buf, zeros: 512GiB}
                - expect_memory: {local: buf, zeros: 1TiB}
            client:
              steps: [connect: server, write: {remote: server.buf+512GiB, data: x}, send]
            """));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("byte 549755813888 is 0x78 and not 0x00");
    }

    @Test
    void replicasWhoseStepsCannotFitAreRefusedAtTheirLine() throws Exception {
        Path scenario = write("c: {replicas: 10000, steps: [" + "recv, ".repeat(100) + "]}");

        assertThat(refusalInASmallHeap("run", scenario)).contains("big.yaml:3:3: hosts: their 1000000 steps", " MiB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "explore"})
    void aLoopIsStoppedBeforeJavaItselfRunsOut(String command) throws Exception {
        Path scenario = write("c: {steps: [repeat: {times: 9000000, steps: [reg_mr: {name: m, size: 1}]}]}");

        assertThat(refusalInASmallHeap(command, scenario))
                .contains("heap is limited to")
                .doesNotContain("\tat ");
    }

    private Path write(String hosts) throws IOException {
        return Files.writeString(folder.resolve("big.yaml"), "qpsim: 1\nhosts:\n" + hosts.indent(2));
    }

    /** If Java itself ran out, the status would be 3. */
    private static String refusalInASmallHeap(String command, Path scenario) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx40m",
                        "-XX:ActiveProcessorCount=1",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        command,
                        scenario.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(2);
        return output;
    }
}
