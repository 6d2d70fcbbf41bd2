package io.qpsim.scenarios.internal.cli;

/** Ends a command whose output takes no more, as SIGPIPE would if Java did not ignore it. */
final class OutputClosed extends RuntimeException {
    OutputClosed() {
        super("the output is closed");
    }
}
