package io.qpsim.scenarios.internal.cause;

import io.qpsim.trace.Event;
import java.util.Optional;

/**
 * What explains one failure.
 *
 * @param fault the first in the chain
 * @param hindrance a buffer that was touched while in use; or what held work up before the fault, or still does
 */
public record Diagnosis(Chain chain, Optional<Event> fault, Optional<Event> hindrance) {}
