package io.qpsim.scenarios.internal.cli;

import static java.util.Objects.requireNonNull;

import io.qpsim.scenarios.internal.cluster.Node;
import io.qpsim.scenarios.internal.cluster.Worker;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code qpsim worker}. */
@CommandLine.Command(
        name = "worker",
        description = "Run seeds for 'explore --cluster', until Ctrl-C.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  qpsim worker",
            "  qpsim worker --join 127.0.0.1:9000 --jobs 4",
            "  qpsim worker --join head.example --listen node1.example --tls certs"
        },
        sortOptions = false)
final class WorkerCommand implements Callable<Integer> {
    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Option(
            names = "--join",
            paramLabel = "HOST[:PORT]",
            description = "Where explore listens. The default is " + NodeOptions.LOOPBACK + ":"
                    + NodeOptions.EXPLORE_PORT + ".")
    private String join = NodeOptions.LOOPBACK;

    @CommandLine.Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many threads to use. The default is one for each core.")
    private @Nullable String jobs;

    @CommandLine.Option(
            names = "--allow-exec",
            description =
                    "Let scenarios run programs on this machine, with exec steps. Only for an explore that you trust.")
    private boolean allowsExec;

    @CommandLine.Mixin
    private NodeOptions options = new NodeOptions();

    @Override
    public Integer call() {
        Logging.configure(Logging.Level.WARN, Logging.Format.TEXT);
        Worker worker = new Worker(
                new Node(options.address(0), options.tls(), NodeOptions.version()),
                Inputs.flag("--join", () -> Node.parse(join, NodeOptions.EXPLORE_PORT)),
                Explorations.threads(jobs),
                allowsExec,
                requireNonNull(spec).commandLine().getErr()::println);
        try (CtrlC ctrlC = new CtrlC()) {
            ctrlC.hold();
            ctrlC.whenPressed(worker::stop);
            worker.serve();
        }
        return Main.PASSED;
    }
}
