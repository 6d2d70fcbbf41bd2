/** The adapter: its port, its TCP offload, its side of every CPL exchange, and its TID table. */
@NullMarked
package io.qpsim.actors.internal.device;

import org.jspecify.annotations.NullMarked;
