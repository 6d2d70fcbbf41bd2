package io.qpsim.scenarios.internal.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Lets a command save its results after Ctrl-C. The JVM ends when its hooks have, so ours waits for {@link #close}. */
final class CtrlC implements AutoCloseable {
    private static final int MOST_SECONDS_TO_SAVE = 20;

    private final CompletableFuture<Void> pressed = new CompletableFuture<>();
    private final CompletableFuture<Void> saved = new CompletableFuture<>();

    /** From now until it is closed. */
    void hold() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            pressed.complete(null);
            saved.completeOnTimeout(null, MOST_SECONDS_TO_SAVE, TimeUnit.SECONDS)
                    .join();
        }));
    }

    boolean wasPressed() {
        return pressed.isDone();
    }

    /** The action runs on another thread, or at once if it is too late. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows it.
    void whenPressed(Runnable action) {
        pressed.thenRun(action);
    }

    @Override
    public void close() {
        saved.complete(null);
    }
}
