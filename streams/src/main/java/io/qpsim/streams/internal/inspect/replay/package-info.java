/** Turns a captured connection into a scenario, in which a raw host replays one end against a simulated host. */
@NullMarked
package io.qpsim.streams.internal.inspect.replay;

import org.jspecify.annotations.NullMarked;
