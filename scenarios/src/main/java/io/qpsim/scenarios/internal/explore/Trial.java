package io.qpsim.scenarios.internal.explore;

import java.util.Optional;

/** How one seed went: its order of events, and the likeness of its failure if it failed. */
public record Trial(long seed, long ordering, Optional<String> failure) {}
