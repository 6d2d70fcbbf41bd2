package io.qpsim.scenarios.internal.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine;

@CommandLine.Command(name = "worker", hidden = true)
final class WorkerCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        System.err.println("qpsim: 'worker' is not built yet");
        return Main.BAD_INPUT;
    }
}
