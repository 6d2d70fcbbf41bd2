package io.qpsim.streams.internal.inspect.replay;

/** The capture gives no scenario. The message says why, and what to do. */
public final class CannotReplay extends Exception {
    private static final long serialVersionUID = 1;

    CannotReplay(String message) {
        super(message);
    }
}
