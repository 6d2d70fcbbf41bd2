package io.qpsim.verbs;

/** An exception of qpsim's own stopped a run. The seed replays it. */
public final class SimulatorBug extends RuntimeException {
    /** The cause is what was thrown. */
    public SimulatorBug(long seed, Throwable cause) {
        super("an exception stopped the run with seed " + seed + ": " + cause, cause);
    }
}
