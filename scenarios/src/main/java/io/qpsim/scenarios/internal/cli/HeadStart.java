package io.qpsim.scenarios.internal.cli;

import io.qpsim.actors.internal.runtime.Home;
import java.util.List;

/** Starts what every run needs on a second thread, while the first reads the flags and the files. */
final class HeadStart {
    private HeadStart() {}

    /** A cluster starts a Pekko of its own, whose classes must not be initialised from two ends at once. */
    static void beginFor(List<String> args) {
        if (args.isEmpty()
                || !List.of("run", "exec", "explore").contains(args.get(0))
                || args.stream().anyMatch(arg -> arg.startsWith("--cluster"))) {
            return;
        }
        Thread thread = new Thread(HeadStart::prepare, "qpsim-head-start");
        thread.setDaemon(true);
        // The first thread needs all of this too, so it fails as well, and says so.
        thread.setUncaughtExceptionHandler((unused, thrown) -> {});
        thread.start();
    }

    /** Pekko must not be the one to start SLF4J. */
    private static void prepare() {
        var unused = Logging.context();
        Home.prepareOwn();
    }
}
