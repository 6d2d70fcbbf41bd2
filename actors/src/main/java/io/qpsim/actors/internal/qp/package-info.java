/** The iWARP queue pair: its states, and its actor. */
@NullMarked
package io.qpsim.actors.internal.qp;

import org.jspecify.annotations.NullMarked;
