package io.qpsim.scenarios.interop;

import static io.qpsim.scenarios.interop.LinuxPeer.retrying;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.format.ScenarioFiles;
import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** qpsim against Linux's soft-iWARP. */
@Tag("linux")
class SiwTest {
    private static final String REPLY_KEY = Bytes.utf8("MPA ID Rep Frame").toHex();

    @TempDir
    Path folder;

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class AsShipped {
        private LinuxPeer linux;

        @BeforeAll
        void boot() throws IOException, InterruptedException {
            linux = LinuxPeer.up("siw");
            linux.compileSteps();
        }

        @AfterAll
        void halt() throws IOException, InterruptedException {
            linux.close();
        }

        @ParameterizedTest
        @CsvSource({
            "rev1, -q, 00 01 0000",
            "rev1-crc, -q, 40 01 0000",
            "rev2, '', 10 02 0004 0001 0001",
            "rev2-crc, '', 50 02 0004 0001 0001",
            "rtr-write, '', 50 02 0004 8001 8001",
            "rtr-read, '', 50 02 0004 8001 4001"
        })
        void weAreRpingsClient(String profile, String options, String reply) throws Throwable {
            retrying(() -> Rping.call(linux, options, flags(profile)));
            assertReply(reply);
        }

        @ParameterizedTest
        @CsvSource({"rev2, 10 02 0004 0001 0001", "rev2-crc, 50 02 0004 0001 0001"})
        void weAreRpingsServer(String profile, String reply) throws Throwable {
            serve(linux, profile, reply);
        }

        @ParameterizedTest
        @MethodSource("compared")
        void linuxDoesAsASimulatedHostDoes(Compared compared) throws Throwable {
            retrying(() -> compared.run(linux, LinuxPeer.ON_TCP, folder));
        }

        Stream<Compared> compared() throws IOException {
            return Compared.everyWay("siw");
        }

        @Test
        void theProfileHasTheDevicesIdentityAndLimits() throws IOException, InterruptedException {
            linux.requireDeviceOf("siw", Transport.IWARP);
        }

        /** Each file holds the bytes that it expects. */
        @ParameterizedTest
        @MethodSource
        void aFaultDrawsItsTerminate(String file) throws Throwable {
            retrying(() -> linux.serve(
                    LinuxPeer.ON_TCP, "rping -c -a 192.0.2.1 -p 7174 -C 1 -S 32", "siw-terminates/" + file));
        }

        List<String> aFaultDrawsItsTerminate() throws IOException {
            List<Path> files = ScenarioFiles.under(LinuxPeer.SCENARIOS.resolve("siw-terminates"));
            assertThat(files)
                    .hasSize(Files.readAllLines(Fixtures.ROOT.resolve("linux-peer/siw-terminates.tsv"))
                                    .size()
                            - 1);
            return files.stream().map(file -> file.getFileName().toString()).toList();
        }
    }

    @Test
    void weServeRpingInRevision1() throws Throwable {
        try (LinuxPeer linux = LinuxPeer.up("siw mpa_version=1")) {
            serve(linux, "rev1", "00 01 0000");
            serve(linux, "rev1-crc", "40 01 0000");
        }
    }

    @Test
    void weServeRpingPeerToPeer() throws Throwable {
        try (LinuxPeer linux = LinuxPeer.up("siw peer_to_peer=1")) {
            serve(linux, "rtr-write", "50 02 0004 8001 8001");
            serve(linux, "rtr-read", "50 02 0004 8001 4001");
        }
    }

    private void serve(LinuxPeer linux, String profile, String reply) throws Throwable {
        retrying(() -> Rping.serve(linux, LinuxPeer.ON_TCP, flags(profile)));
        assertReply(reply);
    }

    private String[] flags(String profile) {
        return new String[] {
            "--transport=iwarp",
            "--config=" + LinuxPeer.SCENARIOS.resolve("mpa.conf"),
            "--profile=" + profile,
            "--pcap=" + folder.resolve("run.pcapng")
        };
    }

    /** The Reply shows that the mode under test is the one that was agreed. */
    private void assertReply(String afterKey) throws IOException {
        String capture =
                Bytes.wrap(Files.readAllBytes(folder.resolve("run.pcapng"))).toHex();
        assertThat(capture.substring(capture.indexOf(REPLY_KEY) + REPLY_KEY.length())
                        .substring(0, 16))
                .startsWith(Bytes.hex(afterKey).toHex());
    }
}
