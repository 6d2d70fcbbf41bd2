/** Finds, among a run's events, the first fault and what came of it. */
@NullMarked
package io.qpsim.scenarios.internal.cause;

import org.jspecify.annotations.NullMarked;
