package io.qpsim.scenarios.internal.run;

import io.qpsim.codes.Transport;
import java.util.List;
import java.util.stream.Stream;

/**
 * Holds only for a run in which the situation that a rule speaks of arose. Whether the outcome was right is for the
 * scenario's expectations to say.
 */
@FunctionalInterface
interface Witness {
    boolean holds(Transcript run);

    static Witness all(Witness... parts) {
        return run -> Stream.of(parts).allMatch(part -> part.holds(run));
    }

    static Witness any(Witness... parts) {
        return run -> Stream.of(parts).anyMatch(part -> part.holds(run));
    }

    static Witness no(Witness part) {
        return run -> !part.holds(run);
    }

    static Witness over(Transport... transports) {
        return run -> List.of(transports).contains(run.scenario().transport());
    }
}
