package io.qpsim.verbs;

/** An exception stopped a run: one of qpsim's own, or one from a callback. The seed replays it. */
public final class SimulatorBug extends RuntimeException {
    /** The cause is what was thrown. */
    public SimulatorBug(long seed, Throwable cause) {
        super("an exception stopped the run with seed " + seed + ": " + cause, cause);
    }
}
