package io.qpsim.verbs;

/** A wait that nothing can end, a broken invariant, or a limit. It fails a test as an assertion does. */
public final class SimulationFailure extends AssertionError {
    private final Simulation.Outcome outcome;

    /** The outcome is why the run stopped. */
    public SimulationFailure(Simulation.Outcome outcome, String message) {
        super(message);
        this.outcome = outcome;
    }

    /** IDLE if a wait was stuck. */
    public Simulation.Outcome outcome() {
        return outcome;
    }
}
