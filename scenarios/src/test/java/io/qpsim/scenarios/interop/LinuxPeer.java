package io.qpsim.scenarios.interop;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.cli.Main;
import io.qpsim.verbs.DeviceAttributes;
import io.qpsim.verbs.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** A guest that {@code linux-peer} has booted, and the network namespace in which qpsim meets it. */
final class LinuxPeer implements AutoCloseable {
    static final Path SCENARIOS = Fixtures.ROOT.resolve("scenarios/interop");

    /** What qpsim logs when a client may come: over TCP, and through the IB connection manager. */
    static final String ON_TCP = "listening on TCP";

    static final String ON_CM = "call listen on port";

    private static final Map<String, String> ENVIRONMENT =
            Map.of("LINUX_PEER_NAME", "qpsim-test-" + ProcessHandle.current().pid(), "LINUX_PEER_TIMEOUT", "80");
    private static final Duration BUILD_AND_BOOT = Duration.ofMinutes(20);
    private static final Duration COMMAND = Duration.ofSeconds(90);
    private static final int TRIES = 4;

    /** Each command ends the one before, which a failed try may have left with a port. */
    private static final String REPLACING = "kill -9 $(cat /tmp/last) 2>/dev/null; echo $$ >/tmp/last; exec ";

    private static final String UNTIL_LISTENING =
            "until rdma resource show cm_id | grep -q LISTEN || netstat -ltn | grep -q :18515; do sleep 0.1; done";

    private LinuxPeer() {}

    static LinuxPeer up(String driver) throws IOException, InterruptedException {
        try (Job boot = script(BUILD_AND_BOOT, ("up " + driver).split(" ", -1))) {
            assertThat(boot.succeeds()).as("%s", boot).isTrue();
        }
        return new LinuxPeer();
    }

    /** siw loses a few Terminates in a hundred, and a guest without KVM can stall. Each failed try is printed. */
    static void retrying(Executable test) throws Throwable {
        for (int tries = 1; tries < TRIES; tries++) {
            try {
                test.execute();
                return;
            } catch (AssertionError failure) {
                System.err.println("Try " + tries + " of " + TRIES + " failed: " + failure.getMessage());
            }
        }
        test.execute();
    }

    /**
     * Runs a scenario that must pass, and once it has logged {@code ready} a client on Linux. Returns what that
     * printed.
     */
    String serve(String ready, String client, String scenario, String... flags)
            throws IOException, InterruptedException {
        try (Job qpsim = qpsim(scenario, flags)) {
            assertThat(qpsim.prints(ready)).as("%s", qpsim).isTrue();
            try (Job linux = script(COMMAND, "guest", REPLACING + client)) {
                return printedByLinux(qpsim, linux);
            }
        }
    }

    /** Runs a server on Linux, and once it listens a scenario that must pass. Returns what the server printed. */
    String call(String server, String scenario, String... flags) throws IOException, InterruptedException {
        require("guest", REPLACING + "true");
        try (Job linux = script(COMMAND, "guest", REPLACING + server)) {
            require("guest", UNTIL_LISTENING);
            try (Job qpsim = qpsim(scenario, flags)) {
                return printedByLinux(qpsim, linux);
            }
        }
    }

    /** Gives the guest the command {@code steps}. */
    void compileSteps() throws IOException, InterruptedException {
        require("compile", Fixtures.ROOT.resolve("linux-peer/steps.c").toString());
    }

    /** Compares a simulated host's device with the guest's. */
    void requireDeviceOf(String profile, Transport transport) throws IOException, InterruptedException {
        List<String> theirs = require("guest", "ibv_devinfo -v")
                .lines()
                .map(line -> line.replaceAll("\\s", ""))
                .toList();
        try (Simulation simulation = Simulation.builder().transport(transport).build()) {
            DeviceAttributes ours = simulation
                    .addHost("host", Settings.defaults().profile(profile))
                    .device();
            assertThat(theirs)
                    .contains(
                            "hca_id:" + ours.name(),
                            "vendor_id:0x" + Integer.toHexString(ours.vendorId()),
                            "vendor_part_id:" + ours.vendorPartId(),
                            "max_qp_wr:" + ours.maxQueueDepth(),
                            "max_cqe:" + ours.maxCqDepth(),
                            "max_sge:" + ours.maxSges(),
                            "max_qp_rd_atom:" + ours.maxIrd(),
                            "max_qp_init_rd_atom:" + ours.maxOrd(),
                            "atomic_cap:" + (ours.hasAtomics() ? "ATOMIC_HCA(1)" : "ATOMIC_NONE(0)"));
            assertThat(theirs.contains("XRC")).as("XRC").isEqualTo(ours.hasXrc());
        }
    }

    /** Runs a command of {@code linux-peer} that must succeed, and returns what it printed. */
    String require(String... words) throws IOException, InterruptedException {
        try (Job job = script(COMMAND, words)) {
            assertThat(job.succeeds()).as("%s", job).isTrue();
            return job.output();
        }
    }

    @Override
    public void close() throws IOException, InterruptedException {
        require("down");
    }

    private static String printedByLinux(Job qpsim, Job linux) throws InterruptedException {
        assertThat(qpsim.succeeds()).as("%s%s", qpsim, linux).isTrue();
        linux.succeeds();
        return linux.output();
    }

    private static Job qpsim(String scenario, String... flags) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                "host",
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "run",
                "--live",
                "--log-level",
                "info"));
        words.addAll(List.of(flags));
        words.add(SCENARIOS.resolve(scenario).toString());
        return script(COMMAND, words.toArray(String[]::new));
    }

    private static Job script(Duration limit, String... words) throws IOException {
        Path script = Fixtures.ROOT.resolve("linux-peer/linux-peer");
        return new Job(
                Stream.concat(Stream.of(script.toString()), Stream.of(words)).toList(), ENVIRONMENT, limit);
    }
}
