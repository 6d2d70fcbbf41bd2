package io.qpsim.scenarios.programs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.cli.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Debian's programs against steps, raw hosts and faults, and beside what they do on Linux. */
class PeersTest {
    private static final String SERVER = "rping -s -C 3 -V";
    private static final String CLIENT = "rping -c -a host1 -C 3 -V -v";

    @TempDir
    Path folder;

    @BeforeEach
    void needsPrograms() {
        Fixtures.requireExec("rping", "ibv_rc_pingpong");
    }

    @Test
    void theAcceptanceScenariosPass() {
        passes(Fixtures.shared("acceptance/programs"));
    }

    /** The steps are those that run against Linux. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rping-server    | rping -c -a 192.0.2.1 -p 7174 -C 10 -S 3001 -V -v | rdma-ping-9
            rping-client    | rping -s -p 7174 -S 2000 -v                       | ping 9
            pingpong-server | ibv_rc_pingpong -g 1 -s 2501 -n 201 192.0.2.1     | 201 iters
            pingpong-client | ibv_rc_pingpong -g 1 -s 2501 -n 201               | 201 iters
            """)
    void stepsCanBeItsPeer(String name, String command, String says) throws IOException {
        String steps = Files.readString(Fixtures.ROOT.resolve("scenarios/interop/" + name + ".yaml"));
        String linux = "  linux:\n    address: 192.0.2.2\n    steps:\n      - exec: {command: " + command + ", output: "
                + says + "}\n";
        passes(write(
                name.endsWith("server")
                        ? steps + linux
                        : steps.replace("      - recv:", "      - sleep: 1ms\n      - recv:") + linux));
    }

    @Test
    void aRawHostDrawsATerminate() throws IOException {
        passes(write("""
                qpsim: 1
                hosts:
                  server:
                    steps:
                      - exec: {command: rping -s, exit: any, output: DISCONNECT}
                  peer:
                    raw: true
                    steps:
                      - sleep: 1ms
                      - tcp_connect: {to: server, port: 7174}
                      - emit: {op: mpa_request}
                      - expect_packet: {op: mpa_reply, reject: false}
                      - emit: {op: write, stag: 0x1234, tagged_offset: 0, size: 8}
                      - expect_packet: {op: terminate, cause: 1/1/00}
                      - tcp_close
                """));
    }

    @Test
    void serversThatNeverEndServeOneClientAfterAnother() throws IOException {
        passes(write("""
                qpsim: 1
                transport: [iwarp, roce, ib]
                hosts:
                  server:
                    steps:
                      - exec: {command: rping -s -P -V, wait: false}
                      - exec: {command: cmtime, wait: false}
                  client:
                    steps:
                      - repeat: {times: 2, steps: [exec: {command: rping -c -a server -C 2 -V -v, output: rdma-ping-1}]}
                      - exec: {command: cmtime -c 20 -s server, output: "connect      :"}
                """));
    }

    @Test
    void theDeviceAndItsEventsShow() throws IOException {
        passes(write("""
                qpsim: 1
                transport: [iwarp, roce, ib]
                faults:
                  - link_down: {host: alone, at: 1s, for: 1s}
                hosts:
                  alone:
                    steps:
                      - exec: {command: ibv_devices, output: qpsim0}
                      - exec: {command: ibv_devinfo -v, output: PORT_ACTIVE}
                      - exec: {command: ibv_asyncwatch, wait: false, output: [IBV_EVENT_PORT_ERR, IBV_EVENT_PORT_ACTIVE]}
                      - sleep: 3s
                """));
    }

    @ParameterizedTest
    @ValueSource(strings = {"iwarp", "roce", "ib"})
    void rpingValidatesUnderLoss(String transport) {
        assertThat(Exec.on(
                                transport,
                                "--fault",
                                "drop: {op: send, chance: 20%}",
                                "--fault",
                                "drop: {op: write, nth: 2}",
                                SERVER,
                                CLIENT)
                        .passes()
                        .output(1))
                .contains("rdma-ping-2");
    }

    @Test
    void aLinkThatStaysDownUsesUpTheRetries() {
        Invocation run = Invocation.of(
                "exec",
                "--transport",
                "ib",
                "--fault",
                "link_down: {host: host1, at: 102us}",
                "ibv_rc_pingpong",
                "ibv_rc_pingpong host1");
        assertThat(run.out()).contains("transport retry counter exceeded", "link_down", "RETRY_EXC_ERR");
        assertThat(run.status()).isOne();
    }

    /** On Linux's rxe, 7 retries are for ever, so there it polls on and on. */
    @ParameterizedTest
    @CsvSource({"standard, transport retry counter exceeded", "rxe, it spins on ibv_poll_cq"})
    void aCrashedPeerEndsItAsOnLinux(String profile, String says) {
        Exec run = Exec.on(
                "roce",
                "--profile",
                profile,
                "--fault",
                "crash: {host: host1, at: 101us}",
                "ibv_rc_pingpong -g 1 -s 8",
                "ibv_rc_pingpong -g 1 -s 8 host1");
        assertThat(run.failure() + run.output(1)).contains(says);
    }

    @ParameterizedTest
    @CsvSource({"roce, rxe", "iwarp, siw"})
    void rpingsOperationsAreThoseOfLinux(String transport, String driver) throws IOException, InterruptedException {
        Fixtures.requireProgram("tshark");
        Path capture = folder.resolve("rping.pcapng");
        Exec.on(transport, "--pcap", capture, SERVER, CLIENT).passes();
        assertThat(operationsIn(capture))
                .hasSizeGreaterThan(20)
                .isEqualTo(operationsIn(Fixtures.ROOT.resolve("linux-peer/captures/" + driver + "-rping.pcap")));
        assertThat(Invocation.of("inspect", capture).status()).isZero();
    }

    @Test
    void aServerThatSpeaksFirstOnIwarpIsAFindingOrStuck() {
        assertThat(Exec.on("iwarp", "ucmatose", "ucmatose -s host1").passes().findings())
                .contains("host1 acceptor_sent_first");
        assertThat(Exec.on("iwarp", "--profile", "nes", "ucmatose", "ucmatose -s host1")
                        .failure())
                .contains("the side that accepted cannot send");
    }

    /** Their opcodes and the CM's attributes, as tshark reads them. When an Ack comes is a matter of timing, and so is whether the first Send overtakes the RTU: the CM's messages are listed last. */
    private static List<String> operationsIn(Path capture) throws IOException, InterruptedException {
        return Fixtures.output(List.of(
                        "tshark",
                        "-r",
                        capture.toString(),
                        "-Y",
                        "iwarp_rdma || infiniband.bth.opcode != 17",
                        "-T",
                        "fields",
                        "-e",
                        "iwarp_rdma.opcode",
                        "-e",
                        "infiniband.bth.opcode",
                        "-e",
                        "infiniband.mad.attributeid"))
                .lines()
                .flatMap(line -> Stream.of(line.strip().split(",", -1)))
                .sorted(Comparator.comparing(operation -> operation.contains("\t")))
                .toList();
    }

    private Path write(String scenario) throws IOException {
        return Files.writeString(folder.resolve("scenario.yaml"), scenario);
    }

    private static void passes(Path scenarios) {
        Invocation run = Invocation.of("run", "--allow-exec", scenarios);
        assertThat(run.status()).as(run.out() + run.err()).isZero();
    }
}
