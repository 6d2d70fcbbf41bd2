package io.qpsim.scenarios.internal.explore;

import io.qpsim.verbs.HostEvent;
import java.util.List;
import java.util.Optional;

/**
 * How one seed went.
 *
 * @param ordering a digest of its order of events
 * @param failure the likeness of its failure
 * @param excuse why a failure does not count
 * @param skipped which of its expectations never ran, if it passed
 * @param findings the kinds that it had, if it passed
 */
public record Trial(
        long seed,
        long ordering,
        Optional<String> failure,
        Optional<String> excuse,
        int skippedCount,
        Optional<String> skipped,
        List<HostEvent.Finding.Kind> findings) {}
