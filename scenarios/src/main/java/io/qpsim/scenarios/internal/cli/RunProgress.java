package io.qpsim.scenarios.internal.cli;

import io.qpsim.config.internal.Units;
import io.qpsim.trace.Event;
import io.qpsim.wire.WireEvent;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import picocli.CommandLine;

/** Shows how far a long run, or a folder of runs, has come. It goes by counts alone, and so needs no clock. */
final class RunProgress implements Consumer<Event> {
    private static final int EVENTS_PER_STEP = 1 << 16;
    private static final int FEWEST_RUNS = 10;

    private final PrintWriter err;
    private final int runs;
    private int done;
    private long events;
    private long packets;
    private int drawn;

    RunProgress(PrintWriter err, int runs) {
        this.err = err;
        this.runs = runs;
    }

    /** Linux shows where each stream goes. Elsewhere, only standard input and output can be asked about. */
    static boolean errorStreamIsTerminal() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString().matches("/dev/(pts/|tty).*");
        } catch (IOException notLinux) {
            return CommandLine.Help.Ansi.AUTO.enabled();
        }
    }

    void beginRun() {
        events = 0;
        packets = 0;
        if (runs >= FEWEST_RUNS) {
            draw(runsDone());
        }
    }

    @Override
    public void accept(Event event) {
        if (event.detail() instanceof WireEvent.Sent) {
            packets++;
        }
        if (++events % EVENTS_PER_STEP == 0) {
            draw((runs > 1 ? runsDone() + "; " : "") + packets + " packets in "
                    + Units.format(event.timeNanos() / 1000 * 1000) + " of virtual time");
        }
    }

    /** Makes way for the run's result. */
    void endRun() {
        done++;
        if (drawn > 0) {
            draw("");
            err.print("\r");
            err.flush();
        }
    }

    private String runsDone() {
        return done + " of " + runs + " runs done";
    }

    private void draw(String line) {
        err.print("\r" + line + " ".repeat(Math.max(0, drawn - line.length())));
        err.flush();
        drawn = line.length();
    }
}
