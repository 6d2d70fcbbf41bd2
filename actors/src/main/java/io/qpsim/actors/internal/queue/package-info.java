/** Work queues, as the adapter sees them. */
@NullMarked
package io.qpsim.actors.internal.queue;

import org.jspecify.annotations.NullMarked;
