package io.qpsim.verbs;

/** A wait that nothing can end, a broken invariant, a limit, an unfired fault or an unobserved error. */
public final class SimulationFailure extends AssertionError {
    private final Simulation.Outcome outcome;

    /** The outcome is why the run stopped. */
    public SimulationFailure(Simulation.Outcome outcome, String message) {
        super(message);
        this.outcome = outcome;
    }

    /** IDLE if a wait was stuck, a fault has not fired or an error was not observed. */
    public Simulation.Outcome outcome() {
        return outcome;
    }
}
