package io.qpsim.scenarios.internal.yaml;

/** A mistake in what the user gave us. The message says where, and how to mend it. */
public final class InputError extends RuntimeException {
    public InputError(String message) {
        super(message);
    }
}
