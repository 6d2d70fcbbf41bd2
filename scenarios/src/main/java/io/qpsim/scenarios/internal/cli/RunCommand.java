package io.qpsim.scenarios.internal.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine;

/** {@code qpsim run}. */
@CommandLine.Command(
        name = "run",
        description = {
            "Run scenario files, or all those in a folder.",
            "In place of a file, - is standard input or standard output."
        },
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  qpsim run bad-write.yaml --trace",
            "  qpsim run bad-write.yaml --transport iwarp,roce --report report.html",
            "  qpsim run bad-write.yaml --profile standard,nes,siw",
            "  qpsim run scenarios/ --junit results.xml",
            "  qpsim run bad-write.yaml --pcap - | tshark -r -"
        })
final class RunCommand implements Callable<Integer> {

    @CommandLine.Mixin
    private ScenarioPaths paths = new ScenarioPaths();

    @CommandLine.Mixin
    private Inputs inputs = new Inputs();

    @CommandLine.Option(
            names = "--live",
            description = "Run the file's one host on the real clock, with real peers behind sockets.")
    private boolean live;

    @CommandLine.Mixin
    private Runs runs = new Runs();

    @Override
    public Integer call() {
        return inputs.readingOnce(paths, () -> runs.run(inputs, paths, live));
    }
}
