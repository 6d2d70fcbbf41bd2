package io.qpsim.scenarios.internal.cli;

import io.qpsim.actors.internal.runtime.Home;
import io.qpsim.config.Settings;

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

    /** In the order in which they are needed. Pekko must not be the one to start SLF4J. */
    private static void prepare() {
        var unusedContext = Logging.context();
        var unusedSettings = Settings.defaults();
        Home.prepareOwn();
    }
}
