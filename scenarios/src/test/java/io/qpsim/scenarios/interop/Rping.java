package io.qpsim.scenarios.interop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** The two roles against rping. Its exit status can be 0 after a failure, so what counts is what it prints. */
final class Rping {
    private static final int PINGS = 10;

    private Rping() {}

    /** With {@code -V} it prints a ping only if the text has come back unchanged. */
    static void serve(LinuxPeer linux, String ready, String... flags) throws IOException, InterruptedException {
        String printed =
                linux.serve(ready, "rping -c -a 192.0.2.1 -p 7174 -C 10 -S 3001 -V -v", "rping-server.yaml", flags);
        assertThat(printed.lines())
                .as(printed)
                .filteredOn(line -> line.startsWith("ping data: rdma-ping-"))
                .hasSize(PINGS);
    }

    static void call(LinuxPeer linux, String options, String... flags) throws IOException, InterruptedException {
        String printed = linux.call("rping -s -a 192.0.2.2 -p 7174 -S 2000 -v " + options, "rping-client.yaml", flags);
        assertThat(printed.lines())
                .as(printed)
                .filteredOn(line -> line.startsWith("server ping data: ping "))
                .hasSize(PINGS);
    }
}
