package io.qpsim.scenarios.internal.cli;

import io.qpsim.actors.internal.runtime.Home;

/** Starts what every run needs on a second thread, while the first reads the flags and the files. */
final class HeadStart {
    private HeadStart() {}

    static void begin() {
        Thread thread = new Thread(HeadStart::prepare, "qpsim-head-start");
        thread.setDaemon(true);
        // The first thread needs all of this too, so it meets the same failure, and reports it.
        thread.setUncaughtExceptionHandler((unused, thrown) -> {});
        thread.start();
    }

    /** Pekko must not be the one to start SLF4J. */
    private static void prepare() {
        var unused = Logging.context();
        Home.prepareOwn();
    }
}
