/** Turns what went wrong into a profile's Terminate, and runs the shutdown that follows. */
@NullMarked
package io.qpsim.actors.internal.terminate;

import org.jspecify.annotations.NullMarked;
