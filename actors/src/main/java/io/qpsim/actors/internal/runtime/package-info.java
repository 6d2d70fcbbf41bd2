/** Runs actors in virtual time, on one thread or on a pool. */
@NullMarked
package io.qpsim.actors.internal.runtime;

import org.jspecify.annotations.NullMarked;
