package io.qpsim.scenarios.internal.explore;

import static java.util.stream.Collectors.joining;

import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.explore.Exploration;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.SimulationFailure;
import io.qpsim.verbs.SimulatorBug;
import io.qpsim.wire.Fault;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Java code. It has no steps that could be taken out, so only its chaos shrinks. */
record ProgramSubject(
        Simulation.Builder builder, Transport transport, LinkSettings link, Exploration.Program program, boolean chaos)
        implements Subject<ProgramSubject, Throwable> {
    @Override
    public Choices choicesOf(long seed) {
        return Choices.of(seed, transport, chaos);
    }

    @Override
    public Outcome<Throwable> run(Choices choices, BiConsumer<Simulation, List<Fault.Armed>> attach) {
        Simulation.Builder varied = builder.copy().seed(choices.seed()).strategy(choices.strategy());
        varied = choices.jitter() ? varied.jitter(choices.jitterOn(link)) : varied;
        varied = choices.dmaDelay() ? varied.dmaDelay(Choices.MOST_DMA_DELAY) : varied;
        try (Simulation simulation = varied.build()) {
            attach.accept(simulation, choices.injectInto(simulation));
            program.run(simulation);
            simulation.finish();
            return Outcome.of(Optional.empty());
        } catch (Exception | AssertionError failure) {
            Heap.rethrowIfFull(failure);
            return Outcome.of(Optional.of(failure));
        }
    }

    /** It is never made smaller, so there is nothing to keep. */
    @Override
    public Object context(Choices choices) {
        return this;
    }

    /** Exceptions are alike if they come from the same place. Ours all come from one, so their words count too. */
    @Override
    public String likeness(Throwable failure) {
        String place = Stream.of(failure.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().equals(ProgramSubject.class.getName()))
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .collect(joining(" "));
        boolean ours = failure instanceof SimulationFailure || failure instanceof SimulatorBug;
        return failure.getClass().getName() + " "
                + (ours ? Subject.withoutNumbers(String.valueOf(failure.getMessage())) : place);
    }

    @Override
    public List<Supplier<Optional<ProgramSubject>>> smaller() {
        return List.of();
    }
}
