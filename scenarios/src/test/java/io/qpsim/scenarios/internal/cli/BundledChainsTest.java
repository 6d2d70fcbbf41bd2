package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.format.ScenarioFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each bundled scenario that fails must tell the story that it was written for, in order, and blame nothing else. */
class BundledChainsTest {
    /**
     * @param flags for {@code run}, or for {@code explore} if it is a race
     * @param story the parts of the chain; one that starts with {@code >} is the first line that is marked
     */
    private record Meant(String file, String flags, List<String> story) {}

    private static final List<Meant> MEANT = List.of(
            mistake("buffer-deregistered", "client.qp post Send", "> server.qp .*memory has been deregistered"),
            mistake("cq-too-small", "post Send .*wr_id 3", "> server.qp .*the CQ overflows"),
            mistake("never-signaled"),
            mistake("no-receive", "client.qp post Send", "> server.qp .*no receive"),
            mistake("no-remote-read", "client.qp post Read", "> server.qp .*lacks remote_read"),
            mistake("no-room-for-the-grh", "client.qp post Send", "> server.qp .*needs 40 for the GRH"),
            mistake("nobody-listens", "call connect to 10.0.0.1:7417", "> server .*no listener"),
            mistake("peer-has-gone", "client.qp post Send", "> server dropped: no connection", "RETRY_EXC_ERR"),
            mistake("responder-speaks-first", "server.qp post Send", "> server.qp .*cannot send until"),
            mistake("rnr-retry-0", "client.qp post Send", "> server.qp dropped: no receive", "rnr_retry is 0"),
            mistake("short-receive", "post Send of 64 bytes", "> server.qp .*the receive has 4 bytes"),
            mistake("stale-key", "client.qp post Read", "> server.qp .*the key is stale"),
            mistake("too-many-reads", "post Read .*wr_id 2", "> server.qp .*IRD is 1"),
            mistake(
                    "too-many-reads-paired",
                    "post Read .*wr_id 2",
                    "> server.qp .*max_dest_rd_atomic",
                    "wr_id 2: REM_INV_REQ_ERR"),
            mistake("write-past-the-end", "client.qp post Write", "> server.qp .*past the end"),
            mistake("wrong-qkey", "client.qp post Send", "> server.qp dropped: wrong qkey"),
            new Meant(
                    "races/buffer-freed-too-soon.yaml",
                    "--runs=4",
                    List.of("client.qp post Send", "> client.qp dereg_mr of buf", "LOC_PROT_ERR")),
            new Meant("races/lost-wake-up.yaml", "--runs=16", List.of()),
            driverRace("l1-accept-races-close", 20, "fin to server", "call accept", "> server.qp .*driver_assertion"),
            driverRace(
                    "l2-peer-dies-in-its-request", 6, "MPA_REQ_WAIT", "> peer injected fault: crash", "startup_timer"),
            driverRace("l3-clients-fill-the-backlog", 22, "backlog", "no_leak broke: hwtid"),
            driverRace(
                    "l4-unlisten-races-connect",
                    40,
                    "call stop listening",
                    "its listener is gone",
                    "no_leak broke: hwtid"),
            driverRace(
                    "l5-one-client-too-many", 10, "CONNECT_REQUEST", "> second injected fault: crash", "startup_timer"),
            driverRace(
                    "l6-stale-address",
                    1,
                    "call connect to 10.0.0.99",
                    "> client .*no host answers ARP",
                    "connect_answered"),
            driverRace("l7-reset-at-any-time", 1, "> server .*reset in place", "no_leak broke: listener"));

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> eachChainTellsItsStory() {
        return MEANT.stream()
                .map(meant -> dynamicTest(
                        meant.file,
                        () -> assertThat(failuresOf(meant)).isNotEmpty().allSatisfy(text -> check(meant.story, text))));
    }

    @Test
    void noFileIsLeftOut() {
        Path scenarios = Fixtures.ROOT.resolve("scenarios");
        assertThat(Stream.of("mistakes", "races")
                        .flatMap(name -> ScenarioFiles.under(scenarios.resolve(name)).stream()))
                .containsExactlyInAnyOrderElementsOf(MEANT.stream()
                        .map(meant -> scenarios.resolve(meant.file))
                        .toList());
    }

    /** A mistake that is an omission has no chain: its message says it all. */
    private static void check(List<String> story, String text) {
        List<String> chain = text.lines()
                .dropWhile(line -> !line.contains("how it came about"))
                .skip(1)
                .map(line -> line.strip().replaceAll(" +", " ").replaceFirst("^(> )?[\\d.]+[mun]?s ", "$1"))
                .toList();
        assertThat(chain.isEmpty()).as(text).isEqualTo(story.isEmpty());
        assertThat(String.join("\n", chain)).containsPattern(String.join("(?s:.*)", story));
        story.stream()
                .filter(part -> part.startsWith(">"))
                .forEach(first -> assertThat(chain.stream()
                                .filter(line -> line.startsWith(">"))
                                .findFirst()
                                .orElseThrow())
                        .containsPattern(first));
    }

    /** One for each transport. */
    private List<String> failuresOf(Meant meant) {
        Path file = Fixtures.ROOT.resolve("scenarios").resolve(meant.file);
        if (!meant.flags.isEmpty()) {
            Path finds = folder.resolve(meant.file + ".finds");
            Invocation.of(
                    Stream.concat(Stream.of("explore", file, "--out", finds), Stream.of(meant.flags.split(" ", -1)))
                            .toArray());
            file = finds;
        }
        String printed = Invocation.of("run", file).out();
        assertThat(printed).doesNotContain("PASS ");
        return Pattern.compile("(?m)^FAIL ")
                .splitAsStream(printed)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static Meant mistake(String name, String... story) {
        return new Meant("mistakes/" + name + ".yaml", "", List.of(story));
    }

    private static Meant driverRace(String name, int seed, String... story) {
        return new Meant("races/" + name + ".yaml", "--profile=cxgb3-t3b --runs=" + seed, List.of(story));
    }
}
