/** The messages between a Chelsio T3 adapter and its connection manager. */
@NullMarked
package io.qpsim.actors.internal.iwarp.cpl;

import org.jspecify.annotations.NullMarked;
