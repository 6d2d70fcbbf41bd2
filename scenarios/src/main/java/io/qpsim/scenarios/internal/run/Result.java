package io.qpsim.scenarios.internal.run;

import io.qpsim.wire.Packet;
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
        Optional<Failure> failure) {}
