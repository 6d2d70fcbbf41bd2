package io.qpsim.scenarios.internal.explore;

import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What a seed varies besides the run's own draws. */
record Choices(long seed, Simulation.Strategy strategy, boolean jitter, boolean dmaDelay, List<ChaosFault> chaos) {
    static final Duration MOST_DMA_DELAY = Duration.ofNanos(10_000);

    /** Seeds take turns: with and without jitter, one in three with late reads, and one in four with uniform choice. */
    static Choices of(long seed, Transport transport, boolean chaos) {
        return new Choices(
                seed,
                seed % 4 == 1 ? Simulation.Strategy.UNIFORM : Simulation.Strategy.PCT,
                seed / 4 % 2 == 1,
                seed % 3 == 0,
                chaos ? ChaosFault.mixOf(seed, transport) : List.of());
    }

    Duration jitterOn(LinkSettings link) {
        return jitter ? link.latency().dividedBy(2) : Duration.ZERO;
    }

    List<Fault.Armed> injectInto(Simulation simulation) {
        return chaos.stream()
                .map(fault -> simulation.inject(fault.toFault()).optional())
                .toList();
    }

    Choices with(List<ChaosFault> other) {
        return new Choices(seed, strategy, jitter, dmaDelay, other);
    }

    /** Those with one disturbance fewer. The last goes first, because a lost packet renumbers those after it. */
    List<Choices> calmer() {
        List<Choices> calmer = new ArrayList<>();
        for (int i = chaos.size() - 1; i >= 0; i--) {
            List<ChaosFault> rest = new ArrayList<>(chaos);
            rest.remove(i);
            calmer.add(with(rest));
        }
        if (jitter) {
            calmer.add(new Choices(seed, strategy, false, dmaDelay, chaos));
        }
        if (dmaDelay) {
            calmer.add(new Choices(seed, strategy, jitter, false, chaos));
        }
        return calmer;
    }
}
