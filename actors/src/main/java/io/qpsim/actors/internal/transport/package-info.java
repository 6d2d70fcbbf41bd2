/** The InfiniBand transport services: work requests to packets, and packets to memory and completions. */
@NullMarked
package io.qpsim.actors.internal.transport;

import org.jspecify.annotations.NullMarked;
