package io.qpsim.scenarios.internal.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine;

@CommandLine.Command(name = "schema", hidden = true)
final class SchemaCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        System.err.println("qpsim: 'schema' is not built yet");
        return Main.BAD_INPUT;
    }
}
