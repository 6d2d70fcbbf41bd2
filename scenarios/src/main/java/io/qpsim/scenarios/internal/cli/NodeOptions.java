package io.qpsim.scenarios.internal.cli;

import io.qpsim.scenarios.internal.cluster.Node;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The flags that every node of a cluster has. */
final class NodeOptions {
    static final String LOOPBACK = "127.0.0.1";
    static final int EXPLORE_PORT = 17471;

    @CommandLine.Option(
            names = "--listen",
            paramLabel = "HOST[:PORT]",
            description = "This node's address in the cluster. The default is " + LOOPBACK + ", with port "
                    + EXPLORE_PORT + " for explore and a free one for a worker.")
    private @Nullable String listen;

    @CommandLine.Option(
            names = "--tls",
            paramLabel = "DIR",
            description =
                    "Take ca.crt, tls.crt and tls.key for the cluster's mutual TLS from this folder. Any address but loopback needs it. The default admits only this user.")
    private @Nullable Path tls;

    boolean areGiven() {
        return listen != null || tls != null;
    }

    /** No member here has a type of the cluster's, because picocli would load it for every command. */
    InetSocketAddress address(int defaultPort) {
        return Inputs.flag("--listen", () -> Node.parse(listen == null ? LOOPBACK : listen, defaultPort));
    }

    Optional<Path> tls() {
        return Optional.ofNullable(tls);
    }

    static String version() {
        return new Main.Version().getVersion()[0];
    }
}
