package io.qpsim.scenarios.internal.cli;

import picocli.CommandLine;

/** The flags of the log, for every command that runs scenarios. */
final class LogOptions {
    @CommandLine.Option(
            names = "--log-level",
            paramLabel = "LEVEL",
            description =
                    "off, error, warn (default), info (connections and faults), debug (packets and CPL) or trace.")
    private Logging.Level level = Logging.Level.WARN;

    @CommandLine.Option(names = "--log-format", paramLabel = "FORMAT", description = "text (default) or json.")
    private Logging.Format format = Logging.Format.TEXT;

    void apply() {
        Logging.configure(level, format);
    }

    /** Runs overlap when exploring, so even a line of text must say which it is of. */
    void applyNamingEachRun() {
        Logging.configure(level, format, true);
    }

    void silence() {
        Logging.configure(Logging.Level.OFF, format);
    }

    boolean showsEvents() {
        return level.compareTo(Logging.Level.WARN) > 0;
    }
}
