package io.qpsim.explore;

import io.qpsim.codes.Transport;
import io.qpsim.config.Profile;
import io.qpsim.scenarios.internal.explore.ConfiguredExploration;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs a program or a scenario under many seeds, which vary the order of messages, the sleeps and the packets'
 * latencies. Like failures are grouped, and the first of each group is shrunk. Each setter changes this exploration.
 *
 * <p>The system property {@code qpsim.seed} runs one seed alone, and {@code qpsim.transport} keeps to one transport. If
 * that leaves nothing to run, the JUnit test is skipped.
 */
public interface Exploration {
    /**
     * What to do with a fresh simulation, which is {@link Simulation#finish finished} afterwards. Several threads run
     * it at once, so it must keep its state to itself.
     */
    interface Program {
        /** Whatever it throws is a failure. */
        void run(Simulation simulation) throws Exception;
    }

    /** What an exploration found. */
    interface Report {
        /** Over all files and transports. */
        long runs();

        /** How many different orders of events there were, whatever their times and identifiers. */
        long distinctTraces();

        /** How many failed runs of scenarios did not count, by the loss that no program could have survived. */
        Map<String, Long> excused();

        /** One for each group of like failures; at most 20 for each file and transport. */
        List<Find> failures();

        /** Throws an {@link AssertionError} that lists the failures, if there are any. */
        void assertPassed();
    }

    /** A group of like failures. */
    interface Find {
        /** Where it failed. */
        Transport transport();

        /** The first that failed so. */
        long seed();

        /** How many failed so. */
        long runs();

        /** For people. The wording may change. */
        String message();

        /** What a program threw. Empty for a scenario. */
        Optional<Throwable> cause();

        /** The fewest of that seed's chaos faults that fail the same way. */
        List<Fault> chaos();

        /**
         * For a scenario, the shrunk file that {@code qpsim run} replays. For a program, the trace of the shrunk run,
         * with its capture beside it. They are left with the test reports.
         */
        Path evidence();
    }

    /** Explores a program with the default settings. */
    static Exploration of(Program program) {
        return of(Simulation.builder(), program);
    }

    /** Explores a program on simulations from this builder, whose seed, strategy and runtime are replaced. */
    static Exploration of(Simulation.Builder builder, Program program) {
        return new ConfiguredExploration(builder, program);
    }

    /** Explores a scenario file, or each in a folder. */
    static Exploration of(Path scenarios) {
        return new ConfiguredExploration(scenarios);
    }

    /** Runs on these in place of the builder's or the file's. */
    Exploration transports(Transport... transports);

    /** The profile of hosts that name none. */
    Exploration profile(Profile profile);

    /** How many seeds to try, from 1, for each file and transport. The default is 2,000. */
    Exploration runs(long runs);

    /** How many threads to use. The default is one for each core. The result does not depend on it. */
    Exploration jobs(int jobs);

    /**
     * Adds loss, duplication, delay and, but for iWARP, corruption, which a correct program survives. UC and UD are
     * spared.
     */
    Exploration chaos(boolean chaos);

    /** Explores, and returns when all is done. */
    Report run();
}
