/** The InfiniBand connection manager, as rdma_cm uses it. */
@NullMarked
package io.qpsim.actors.internal.ib.cm;

import org.jspecify.annotations.NullMarked;
