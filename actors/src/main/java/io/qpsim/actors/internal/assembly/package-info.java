/** Puts a simulation together from a run, its hosts and their providers. */
@NullMarked
package io.qpsim.actors.internal.assembly;

import org.jspecify.annotations.NullMarked;
