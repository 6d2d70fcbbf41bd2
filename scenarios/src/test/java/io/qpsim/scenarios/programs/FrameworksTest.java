package io.qpsim.scenarios.programs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** libfabric, UCX, Open MPI and qperf. In each, tshark must show that the data crossed the wire as RDMA. */
@Tag("outside")
class FrameworksTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"msg, iwarp", "msg, roce", "msg, ib", "rdm, iwarp", "rdm, roce", "rdm, ib"})
    void libfabric(String endpoint, String transport) throws IOException, InterruptedException {
        Fixtures.requireExec("fi_pingpong");
        String command = "fi_pingpong -p verbs -e " + endpoint + " -c -I 20 -S 65536";
        assertThat(carrying(2 * 20 * 65536, transport, command, command + " host1")
                        .output(1))
                .containsPattern("64k +20 +=20");
    }

    /** UCX opens its RC connections over UD. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"roce | rc_verbs,ud_verbs:aux", "roce | ud_verbs", "ib | rc_verbs,ud_verbs:aux", "ib | ud_verbs"})
    void ucx(String transport, String layers) throws IOException, InterruptedException {
        Fixtures.requireExec("ucx_perftest");
        for (String test : List.of("tag_lat", "tag_bw", "ucp_put_bw", "ucp_get")) {
            String command = "env UCX_TLS=" + layers + " ucx_perftest -n 100 -w 10 -s 8192 -t " + test;
            assertThat(carrying(100 * 8192, transport, command, command + " host1")
                            .output(1))
                    .containsPattern("Final: +100 ");
        }
    }

    @ParameterizedTest
    @CsvSource({"roce, 0%", "roce, 0.1%", "ib, 0.1%"})
    void openMpi(String transport, String loss) throws IOException, InterruptedException {
        Fixtures.requireExec("mpirun");
        Path program = CProgram.of(Fixtures.ROOT.resolve("scenarios/src/test/c/allreduce.c"), "mpicc");
        Exec run = carrying(
                4 * 5 * 800_000,
                transport,
                "--hosts",
                4,
                "--fault",
                "drop: {chance: " + loss + "}",
                "mpirun --allow-run-as-root -H host1,host2,host3,host4 --mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any -x UCX_TLS=rc_verbs,ud_verbs,self "
                        + program);
        assertThat(run.output(0).lines())
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 4)
                        .mapToObj(rank -> "rank " + rank + " of 4 on host" + (rank + 1) + ": the sums are right")
                        .toList());
        assertThat(!Files.readAllLines(folder.resolve("meters.prom"))
                        .contains("qpsim_drops_total{reason=\"fault\"} 0.0"))
                .isEqualTo(!loss.equals("0%"));
    }

    /** Its tests last whole seconds, so the link is slow. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "rc_bw",
                "rc_bi_bw",
                "rc_lat",
                "rc_rdma_read_bw",
                "rc_rdma_write_lat",
                "rc_rdma_write_poll_lat",
                "rc_compare_swap_mr",
                "ver_rc_fetch_add",
                "uc_bw",
                "uc_lat",
                "uc_rdma_write_lat",
                "ud_bw",
                "ud_lat"
            })
    void qperf(String test) throws IOException, InterruptedException {
        Fixtures.requireExec("qperf");
        Path slow = Files.writeString(folder.resolve("slow.conf"), "qpsim.link {rate = 1Mbit, latency = 2ms}");
        assertThat(carrying(
                                100,
                                "ib",
                                "--config",
                                slow,
                                "qperf",
                                "qperf host1 -t 1 " + (test.matches(".*(swap|add).*") ? "" : "-m 1024 ") + test
                                        + " quit")
                        .output(1))
                .containsPattern(test + ":\n.* = +[1-9]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rdma-client-ignores-its-completions  | PASS
            perftest-retries-with-a-freed-id     | called rdma_resolve_addr with the bad pointer
            ucx-posts-receives-that-are-too-long | has changed or freed the buffer
            """)
    void theirBugsStillShow(String name, String says) {
        Fixtures.requireExec("rdma_client", "ib_send_lat", "ucx_perftest");
        assertThat(Invocation.of("run", "--allow-exec", Fixtures.ROOT.resolve("scenarios/programs/" + name + ".yaml"))
                        .out())
                .contains(says);
    }

    private Exec carrying(long leastBytes, String transport, Object... arguments)
            throws IOException, InterruptedException {
        Fixtures.requireProgram("tshark");
        Path capture = folder.resolve("run.pcapng");
        Exec run = Exec.on(
                        transport,
                        Stream.concat(
                                        Stream.of("--pcap", capture, "--metrics", folder.resolve("meters.prom")),
                                        Stream.of(arguments))
                                .toArray())
                .passes();
        assertThat(Fixtures.output(List.of(
                                "tshark",
                                "-r",
                                capture.toString(),
                                "-Y",
                                "infiniband || iwarp_rdma",
                                "-T",
                                "fields",
                                "-e",
                                "frame.len"))
                        .lines()
                        .mapToLong(Long::parseLong)
                        .sum())
                .isGreaterThanOrEqualTo(leastBytes);
        return run;
    }
}
