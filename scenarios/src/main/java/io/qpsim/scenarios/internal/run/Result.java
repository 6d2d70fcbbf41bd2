package io.qpsim.scenarios.internal.run;

import io.qpsim.scenarios.internal.cause.Chain;
import io.qpsim.wire.Packet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How one run went.
 *
 * @param flags those of {@code qpsim run} that a replay needs, beside the transport and the seed
 */
public record Result(
        Scenario scenario,
        long seed,
        long virtualTimeNanos,
        long packets,
        String traceHash,
        List<Packet> terminates,
        Optional<Failure> failure,
        Chain chain,
        List<String> flags) {
    /** The value of {@code --profile}, if it was given. */
    public Optional<String> profile() {
        int flag = flags.indexOf("--profile");
        return flag < 0 ? Optional.empty() : Optional.of(flags.get(flag + 1));
    }

    /** What tells it from the other runs of its file. */
    public String variant() {
        return scenario.transport() + profile().map(name -> ", " + name).orElse("");
    }

    public Result withFlags(List<String> more) {
        return new Result(
                scenario,
                seed,
                virtualTimeNanos,
                packets,
                traceHash,
                terminates,
                failure,
                chain,
                Stream.concat(flags.stream(), more.stream()).toList());
    }
}
