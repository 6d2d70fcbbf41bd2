package io.qpsim.trace;

import java.util.List;

/** A quantity over virtual time: a value for each of a few hundred equal intervals at most. */
public record Timeline(long startNanos, long intervalNanos, List<Long> values) {}
