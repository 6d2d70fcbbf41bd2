package io.qpsim.scenarios.internal.run;

import io.qpsim.scenarios.internal.cause.Chain;
import io.qpsim.wire.Packet;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** How one run went. */
public record Result(
        Scenario scenario,
        long seed,
        long virtualTimeNanos,
        long packets,
        String traceHash,
        List<Packet> terminates,
        Optional<Failure> failure,
        Chain chain,
        Flags flags) {
    /** What {@code qpsim run} was told beyond the scenario and the seed. A replay needs it again. */
    public record Flags(Optional<String> profile, Optional<Path> config, boolean concurrent) {
        static final Flags NONE = new Flags(Optional.empty(), Optional.empty(), false);
    }

    /** What tells it from the other runs of its file. */
    public String variant() {
        return scenario.transport() + flags.profile.map(name -> ", " + name).orElse("");
    }

    public Result withFlags(Flags given) {
        return new Result(scenario, seed, virtualTimeNanos, packets, traceHash, terminates, failure, chain, given);
    }
}
