package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Networks of switches, as a user of the command line meets them. */
class NetworkTest {
    private static final Path BUNDLED = Fixtures.ROOT.resolve("scenarios/network");
    private static final String TWO_INTO_ONE = """
            qpsim: 1
            transport: roce
            link: {latency: 1us, mtu: 4200}
            hosts:
              sink:
                steps:
                  - reg_mr: {name: buf, size: 2MiB, access: [local_write, remote_write]}
                  - repeat: {times: 2, steps: [{create_qp: {name: "q${i}"}}, {accept: {qp: "q${i}"}}]}
                  - signal: go
              src:
                replicas: 2
                steps:
                  - connect: sink
                  - await: go
                  - write: {remote: sink.buf, size: 2MiB}
                  - expect_send_wc
            """;
    private static final String BUSY =
            "network: {buffer: 1MiB, ecn: {min: 20KiB, max: 80KiB}, congestion_control: dcqcn}\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "incast",
                "headroom-enough",
                "headroom-short",
                "parking-lot",
                "victim",
                "dcqcn",
                "go-back-n",
                "deadlock",
                "deadlock-with-watchdog",
                "storm",
                "slow-link"
            })
    void aBundledScenarioMeetsItsFigure(String name) {
        Invocation run = Invocation.of("run", BUNDLED.resolve(name + ".yaml"));
        assertThat(run.status()).as(run.out()).isZero();
    }

    @Test
    void theAcceptanceScenariosPass() {
        Invocation run = Invocation.of("run", Fixtures.shared("acceptance/network"));
        assertThat(run.out()).endsWith("8 passed, 0 failed\n");
    }

    @Test
    void flowsUseAsManyEqualPathsAsChanceGives() throws IOException {
        Invocation runs = Invocation.of("run", BUNDLED.resolve("ecmp.yaml"), "--json", "--sweep", "seed=1..100");
        double shares = 0;
        for (String line : runs.out().lines().toList()) {
            for (JsonNode work : new ObjectMapper().readTree(line).get("work")) {
                // Flows that share a link take as many times as long, after the 9 us of a round trip.
                shares += work.get("opcode").asText().equals("SEND")
                        ? 1.0 / Math.round((work.get("max_ns").asLong() - 9000) / 85_760.0)
                        : 0;
            }
        }
        assertThat(shares / 400).isCloseTo(1 - Math.pow(0.75, 4), withinPercentage(5));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                BUSY,
                "network: {buffer: 512KiB}",
                "network: {buffer: 512KiB, pfc: false}",
                "network: {}\nfaults: [{drop: {op: write, from: src-0, nth: [100, 250]}}]"
            })
    void batchingArrivalsChangesNoFigure(String network) throws IOException {
        for (String transport : List.of("roce", "ib", "iwarp")) {
            JsonNode batched = json(network, "--transport", transport);
            JsonNode single = json(network, "--transport", transport, "--sweep", "network.batch_arrivals=false");
            assertThat(batched.at("/work/0/max_ns").asLong())
                    .isCloseTo(single.at("/work/0/max_ns").asLong(), withinPercentage(1));
            assertThat(batched.at("/network/marked").asLong())
                    .isCloseTo(single.at("/network/marked").asLong(), withinPercentage(1));
        }
    }

    @Test
    void theIdealSwitchHoldsSendersBackWithoutFrames() throws IOException {
        JsonNode run = json("expect: {wire: [{op: pause, count: 0}]}", "--sweep", "hosts.sink.link.rate=1Gbit");
        assertThat(run.at("/network/max_queue_bytes").asLong()).isBetween(64L << 10, 80L << 10);
        assertThat(run.at("/work/0/max_ns").asLong()).isCloseTo(2 * 512 * 4178 * 8L, withinPercentage(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "network: {}"})
    void oneReplicaMayHaveASlowLink(String network) throws IOException {
        JsonNode work = json("  src-1: {link: {rate: 10 Gbit}}\n" + network).get("work");
        assertThat(work.at("/1/max_ns").asLong()).isCloseTo(512 * 4178 * 8L / 10, withinPercentage(1));
        assertThat(work.at("/0/max_ns").asLong()).isLessThan(200_000);
    }

    @Test
    void tcpAnswersMarksByKeepingTheQueueShort() throws IOException {
        JsonNode marked = json(BUSY, "--transport", "iwarp");
        JsonNode unmarked = json("network: {}", "--transport", "iwarp");
        assertThat(marked.at("/network/marked").asLong()).isPositive();
        assertThat(marked.at("/network/max_queue_bytes").asLong())
                .isLessThan(unmarked.at("/network/max_queue_bytes").asLong() / 2);
    }

    @Test
    void patternsAndFaultsSeeMarksAndAMarkedPacketCountsOnce() throws IOException {
        long marks = json(BUSY).at("/network/marked").asLong();
        json(BUSY + "expect: {wire: [{ecn: true, count: " + marks + "}, {op: write, count: 1024}]}");
        json(BUSY + "faults: [{drop: {ecn: true, nth: 1}}]\nexpect: {wire: [{op: nak, count: 1}]}");
    }

    @Test
    void aLostPauseOverflowsTheHeadroomAndTheChainNamesTheQueue() throws IOException {
        Invocation run = run(
                "network: {buffer: 512KiB}\nfaults: [{drop: {op: pause}}]\nexpect: {metrics: {qpsim.network.dropped: 0}}");
        assertThat(run.out())
                .contains("expected qpsim.network.dropped to be 0")
                .containsPattern("switch.to-sink +dropped: queue full");
    }

    @Test
    void routesGoRoundADeadSpineAndEndWithTheLast() throws IOException {
        String network = "network: {topology: {leaf_spine: {leaves: 3, spines: 2}}}\n";
        json(network + "faults: [{link_down: {switch: spine-0, at: 100us}}]");
        Invocation cut = run(network
                + "faults: [{link_down: {switch: spine-0}}, {link_down: {link: [leaf-0, spine-1], at: 100us}}]");
        assertThat(cut.out()).contains("RETRY_EXC_ERR", "dropped: no route", "link down of leaf-0 to spine-1");
    }

    @Test
    void aLoopOfRoutesIsNamed() throws IOException {
        String routes = "routes: [{at: spine-0, to: sink, via: leaf-1}]";
        assertThat(run("network: {topology: {leaf_spine: {leaves: 3, spines: 1}, " + routes + "}}")
                        .out())
                .contains("dropped: route loop");
    }

    @Test
    void aBoundOnAPortThatDoesNotExistIsRefused() throws IOException {
        String bound =
                "network: {topology: {leaf_spine: {leaves: 3, spines: 1}}}\nexpect: {metrics: {'network.dropped{switch=%s, to=%s}': 0}}";
        json(bound.formatted("leaf-1", "src-0"));
        json(bound.formatted("leaf-1", "spine-0"));
        assertThat(run(bound.formatted("leaf-1", "sink")).err()).contains("no link joins leaf-1 and sink");
        assertThat(run(bound.formatted("leaf-1", "leaf-0")).err()).contains("no link joins");
    }

    @Test
    void anEndlessStormIsTracedToItsSource() throws IOException {
        Invocation run = run(
                "network: {topology: {leaf_spine: {leaves: 3, spines: 1}}, buffer: 512KiB}\nfaults: [{pause_storm: {host: sink, at: 100us}}]");
        assertThat(run.status()).isOne();
        assertThat(run.out())
                .containsPattern(
                        "is paused by spine-0, which is paused by leaf-0, which is paused by sink, whose adapter sends pauses without end");
    }

    @Test
    void aDeadlockIsReportedWithItsCycle() throws IOException {
        Path file = Files.writeString(
                folder.resolve("ring.yaml"),
                Files.readString(BUNDLED.resolve("deadlock.yaml")).replaceFirst("(?s)expect:.*", ""));
        assertThat(Invocation.of("run", file, "--transport", "roce").out())
                .containsPattern("a deadlock: (\\w) is paused by \\w, which is paused by \\w, which is paused by \\1");
    }

    @Test
    void anAdaptersCostsAddToLatencyAndLimitTheRate() throws IOException {
        Path file = Files.writeString(
                folder.resolve("costs.yaml"),
                TWO_INTO_ONE
                        .replace("sink.buf, size: 2MiB", "sink.buf, size: 8, count: 10")
                        .replace("expect_send_wc", "expect_send_wc: {count: 10}"));
        JsonNode free = Invocation.of("run", file, "--json").json();
        JsonNode costly = Invocation.of(
                        "run",
                        file,
                        "--json",
                        "--sweep",
                        "hosts.src.device.costs.post=1us",
                        "--sweep",
                        "hosts.src.device.costs.completion=500ns",
                        "--sweep",
                        "hosts.src.device.costs.message_rate=100000")
                .json();
        assertThat(costly.at("/work/0/max_ns").asLong())
                .isCloseTo(free.at("/work/0/p50_ns").asLong() + 91_500, withinPercentage(0.2));
        assertThat(costly.get("virtual_time_ns").asLong())
                .isGreaterThanOrEqualTo(costly.at("/work/0/last_completion_ns").asLong());
    }

    @Test
    void aTimeOfWorkThatNeverRanCannotPass() throws IOException {
        assertThat(run("expect: {metrics: {'qpsim.work.p99_ns{host=sink, opcode=send}': {max: 1ms}}}")
                        .out())
                .contains("but no such work succeeded");
    }

    @Test
    void sweepsMultiplyIntoRowsAndAFailureReplays() throws IOException {
        Path csv = folder.resolve("runs.csv");
        Invocation runs = run(
                BUSY + "expect: {metrics: {qpsim.network.marked: {min: 1}}}",
                "--sweep",
                "network.ecn=true, false",
                "--sweep",
                "seed=1..2",
                "--sweep",
                "network.buffer=16MiB",
                "--csv",
                csv);
        assertThat(Files.readAllLines(csv))
                .map(row -> row.replaceFirst("^[^,]*,roce,,", "").replaceFirst("(passed|failed).*", "$1"))
                .endsWith("1,true,16MiB,passed", "2,true,16MiB,passed", "1,false,16MiB,failed", "2,false,16MiB,failed");
        assertThat(runs.out()).contains("--seed 2 --sweep network.ecn=false");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            network: {topology: fattree}                                    | did you mean 'fat_tree'
            network: {topology: {fat_tree: {k: 3}}}                         | even number
            network: {topology: {switches: [a], links: [[a, snik]]}}        | did you mean 'sink'
            network: {topology: {routes: [{at: switch, to: sink, via: x}]}} | no link joins
            network: {ecn: {min: 2MiB, max: 1MiB}}                          | no more than its max
            network: {pfc: maybe}                                           | true or false
            faults: [{pause_storm: {host: sink}}]                           | add the key network
            faults: [{link_down: {switch: spine}}]                          | unknown host or switch
            `  src-2: {link: {rate: 1Gbit}}`                                | there is no replica
            `  x: {steps: [{sleep: "${1 / (2 - 2)}us"}]}`                   | divides by 0
            `  x: {steps: [{sleep: "${(1 + }us"}]}`                         | is not arithmetic
            """)
    void aMistakeHasItsLineAndItsRemedy(String text, String message) throws IOException {
        Invocation run = run(text);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("network.yaml:17:", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            network.ecn.mni=1      | did you mean 'min'
            hosts.scr.link.mtu=900 | did you mean 'src'
            seed=1..20000          | over the limit
            seed                   | is not a key with values
            hosts.src.steps.9.x=1  | give an item's number
            """)
    void aMistakeInASweepIsRefusedBeforeAnyRun(String sweep, String message) throws IOException {
        Invocation run = run("", "--sweep", sweep);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("--sweep", message);
    }

    @ParameterizedTest
    @CsvSource({"2 + 3 * 4, 14", "(replica - 1) % 8, 7", "replica-1+2, 1", "1KiB / 3, 341", "- -2, 2"})
    void variablesTakeArithmetic(String expression, long value) throws IOException {
        Path file = Files.writeString(
                folder.resolve("sum.yaml"),
                "{qpsim: 1, hosts: {a: {replicas: 1, steps: [{sleep: '${" + expression + "}ns'}]}}}");
        assertThat(Invocation.of("run", file, "--json")
                        .json()
                        .get("virtual_time_ns")
                        .asLong())
                .isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"roce", "iwarp"})
    void tsharkAndInspectCountWhatTheSwitchesDid(String transport) throws Exception {
        Fixtures.requireProgram("tshark");
        Path capture = folder.resolve("busy.pcapng");
        JsonNode network = json(
                        BUSY.replace("buffer: 1MiB", "pfc: {xoff: 25KiB}"), "--transport", transport, "--pcap", capture)
                .get("network");
        List<String> frames = Fixtures.output(List.of(
                        "tshark",
                        "-r",
                        capture.toString(),
                        "-o",
                        "ip.check_checksum:TRUE",
                        "-T",
                        "fields",
                        "-E",
                        "separator=,",
                        "-e",
                        "macc.cbfc.pause_time.c3",
                        "-e",
                        "ip.dsfield.ecn",
                        "-e",
                        "ip.checksum.status"))
                .lines()
                .toList();
        JsonNode inspected = Invocation.of("inspect", capture, "--json").json();
        assertThat(network.get("pauses").asInt())
                .isPositive()
                .isEqualTo(Collections.frequency(frames, "65535,,"))
                .isEqualTo(inspected.get("pauses").asInt());
        assertThat(network.get("marked").asInt())
                .isPositive()
                .isEqualTo(Collections.frequency(frames, ",3,1"))
                .isEqualTo(inspected.get("marked").asInt());
        assertThat(inspected.get("findings").findValuesAsText("severity")).doesNotContain("error");
        assertThat(Invocation.of("inspect", capture).out())
                .contains("paused its neighbour", "to 10.0.0.1 had an ECN mark");
    }

    @Test
    void scapyTakesOurCnpsAndMakesTheSameIcrc() throws Exception {
        Fixtures.requireProgram("scapy");
        Path capture = folder.resolve("cnps.pcapng");
        json(BUSY, "--pcap", capture);
        String count = Fixtures.output(List.of("/usr/bin/python3", "-c", """
                import sys
                from scapy.all import PcapReader, raw
                from scapy.contrib.roce import BTH, CNPPadding
                cnps = [frame for frame in PcapReader(sys.argv[1]) if CNPPadding in frame]
                for frame in cnps:
                    ours = raw(frame)
                    frame[BTH].icrc = None
                    assert frame[BTH].becn and raw(frame) == ours
                print(len(cnps))
                """, capture.toString()));
        assertThat(Integer.parseInt(count.strip()))
                .isPositive()
                .isEqualTo(Invocation.of("inspect", capture, "--json")
                        .json()
                        .get("cnps")
                        .asInt());
    }

    /** Of a run that must pass. */
    private JsonNode json(String more, Object... flags) throws IOException {
        Invocation run =
                run(more, Stream.concat(Stream.of("--json"), Stream.of(flags)).toArray());
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        return run.json();
    }

    private Invocation run(String more, Object... flags) throws IOException {
        Path file = Files.writeString(folder.resolve("network.yaml"), TWO_INTO_ONE + more);
        return Invocation.of(
                Stream.concat(Stream.of("run", file), Stream.of(flags)).toArray());
    }
}
