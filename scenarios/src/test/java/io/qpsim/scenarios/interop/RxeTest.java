package io.qpsim.scenarios.interop;

import static io.qpsim.scenarios.interop.LinuxPeer.retrying;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** qpsim against Linux's soft-RoCE. */
@Tag("linux")
class RxeTest {
    private static final String PINGPONG = "ibv_rc_pingpong -g 1 -s 2501 -n 201";
    private static final String FINISHED = "201 iters in";

    private static LinuxPeer linux;

    @BeforeAll
    static void boot() throws IOException, InterruptedException {
        linux = LinuxPeer.up("rxe");
        linux.compileSteps();
        if (Runtime.version().feature() < 19) {
            linux.require(
                    "host",
                    "nft",
                    "table ip t { chain o { type filter hook output priority 0; udp dport 4791 ip id set 0; }; }");
        }
    }

    @AfterAll
    static void halt() throws IOException, InterruptedException {
        linux.close();
    }

    static Stream<Compared> compared() throws IOException {
        return Compared.everyWay("rxe");
    }

    @ParameterizedTest
    @MethodSource("compared")
    void linuxDoesAsASimulatedHostDoes(Compared compared, @TempDir Path folder) throws Throwable {
        retrying(() -> compared.run(linux, LinuxPeer.ON_CM, folder));
    }

    @Test
    void theProfileHasTheDevicesIdentityAndLimits() throws IOException, InterruptedException {
        linux.requireDeviceOf("rxe", Transport.ROCE);
    }

    @Test
    void weAreRpingsClient() throws Throwable {
        retrying(() -> Rping.call(linux, "", "--transport=roce"));
    }

    @Test
    void weAreRpingsServer() throws Throwable {
        retrying(() -> Rping.serve(linux, LinuxPeer.ON_CM, "--transport=roce"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pingpong-client.yaml", "pingpong-lossy.yaml"})
    void weArePingpongsClient(String scenario) throws Throwable {
        retrying(() -> assertThat(linux.call(PINGPONG, scenario)).contains(FINISHED));
    }

    @Test
    void weArePingpongsServer() throws Throwable {
        retrying(() -> assertThat(linux.serve(LinuxPeer.ON_TCP, PINGPONG + " 192.0.2.1", "pingpong-server.yaml"))
                .contains(FINISHED));
    }
}
