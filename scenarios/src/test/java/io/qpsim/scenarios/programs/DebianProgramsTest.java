package io.qpsim.scenarios.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.cli.Invocation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Debian's own binaries of rdma-core and perftest, on each transport that has what they need. */
@Tag("outside")
class DebianProgramsTest {
    private static final List<String> ALL = List.of("iwarp", "roce", "ib");
    private static final List<String> NOT_IWARP = List.of("roce", "ib");

    /** {@code says} is what the client prints when it has done its work. */
    record Pair(List<String> transports, String server, String client, String says) {
        Stream<DynamicTest> onEachTransport(Consumer<Supplier<Exec>> check) {
            return transports.stream()
                    .map(transport -> dynamicTest(client + " on " + transport, () -> {
                        Fixtures.requireExec(server.split(" ", 2)[0]);
                        // RoCE has no LIDs, so these must be told to use a GID.
                        String gid = transport.equals("roce") && server.contains("_pingpong") ? " -g 1" : "";
                        check.accept(() -> {
                            Exec run = Exec.on(transport, server + gid, client + gid)
                                    .passes();
                            assertThat(run.output(1)).containsPattern(says);
                            assertThat(run.packets()).isPositive();
                            return run;
                        });
                    }));
        }
    }

    static Stream<Pair> pairs() {
        return Stream.of(pingpongs(), ofTheConnectionManager(), perftest()).flatMap(pairs -> pairs);
    }

    @TestFactory
    Stream<DynamicTest> eachPassesAndReplays() {
        return pairs().flatMap(pair -> pair.onEachTransport(run -> {
            Exec first = run.get();
            for (int again = 1; again < Integer.getInteger("qpsim.replays", 2); again++) {
                assertThat(run.get()).isEqualTo(first);
            }
        }));
    }

    @ParameterizedTest
    @ValueSource(strings = {"roce", "ib"})
    void perftestReportsTheSimulatedNetwork(String transport) {
        Fixtures.requireExec("ib_write_bw");
        // Of each packet: a payload of the path MTU, and around it LRH, BTH, ICRC and VCRC, or Ethernet's gaps, IP and
        // UDP.
        double efficiency = transport.equals("ib") ? 4096.0 / (4096 + 26) : 1024.0 / (1024 + 82);
        String bandwidth = "ib_write_bw --report_gbits -n 500";
        assertThat(column(3, Exec.on(transport, bandwidth, bandwidth + " host1")))
                .isCloseTo(100 * efficiency, withinPercentage(5));
        assertThat(column(4, Exec.on(transport, "ib_send_lat", "ib_send_lat host1")))
                .isCloseTo(2, withinPercentage(10));
    }

    @Test
    void fourSendersIntoOneGetFairSharesUnderDcqcn() throws IOException {
        Fixtures.requireExec("ib_write_bw");
        String write = "ib_write_bw -s 1048576 -n 200 -p 1851";
        Stream<String> flags = Stream.of(
                "exec",
                "--json",
                "--transport",
                "roce",
                "--link",
                "mtu: 4200",
                "--network",
                "ecn: true, congestion_control: dcqcn",
                "sh -c 'for p in 1 2 3 4; do " + write + "$p & done; wait'");
        JsonNode run = Invocation.of(Stream.concat(flags, Stream.of(1, 2, 3, 4).map(port -> write + port + " host1"))
                        .toArray())
                .json();
        assertThat(run.get("outcome").asText()).isEqualTo("passed");
        assertThat(run.at("/network/pauses").asLong()).isZero();
        List<Long> times = new ArrayList<>();
        run.get("work")
                .forEach(work -> times.add(work.get("last_completion_ns").asLong()
                        - work.get("first_post_ns").asLong()));
        assertThat(times).hasSize(4);
        assertThat(Collections.max(times)).isCloseTo(Collections.min(times), withinPercentage(20));
    }

    private static double column(int number, Exec run) {
        return Double.parseDouble(run.passes()
                .output(1)
                .lines()
                .filter(line -> line.matches(" \\d+ +\\d+ .*"))
                .findFirst()
                .orElseThrow()
                .strip()
                .split("\\s+", -1)[number]);
    }

    private static Stream<Pair> pingpongs() {
        return Stream.of("rc", "uc", "ud", "srq", "xsrq")
                .flatMap(kind -> Stream.of("", " -e", " -c")
                        .filter(flag -> !(kind.equals("xsrq") && flag.equals(" -c")))
                        .map(flag -> "ibv_" + kind + "_pingpong -n 100" + flag + (kind.equals("ud") ? " -s 1024" : ""))
                        .map(command -> new Pair(
                                NOT_IWARP,
                                command,
                                command + " host1",
                                kind.equals("xsrq") ? "success" : "100 iters")));
    }

    private static Stream<Pair> ofTheConnectionManager() {
        String rping = "rping -c -a host1 -C 5 -V -v";
        return Stream.of(
                new Pair(ALL, "rping -s -C 5 -V", rping, "rdma-ping-4"),
                new Pair(NOT_IWARP, "rping -s -C 5 -V -q", rping + " -q", "rdma-ping-4"),
                new Pair(ALL, "ucmatose -c 4", "ucmatose -c 4 -s host1", "return status 0"),
                new Pair(ALL, "ucmatose -m", "ucmatose -m -s host1", "return status 0"),
                new Pair(NOT_IWARP, "udaddy", "udaddy -s host1", "return status 0"),
                new Pair(ALL, "rdma_server", "rdma_client -s host1", "end 0"));
    }

    private static Stream<Pair> perftest() {
        return Stream.of("send", "write", "read", "atomic")
                .flatMap(verb -> Stream.of("bw", "bw -q 4", "bw -b", "lat")
                        .flatMap(test -> Stream.of("", " -R").map(cm -> {
                            String command = "ib_" + verb + "_" + test + " -n 100" + cm;
                            return new Pair(
                                    cm.isEmpty() ? NOT_IWARP : ALL,
                                    command,
                                    command + " host1",
                                    "(?m)^ \\d+ +\\d00 +\\d");
                        })));
    }
}
