/** Unmodified programs as clients of a host: their processes, their turns, and the calls that they make. */
@NullMarked
package io.qpsim.actors.internal.process;

import org.jspecify.annotations.NullMarked;
