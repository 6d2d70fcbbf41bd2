/** What the services of InfiniBand share: the QP context, building requests and placing data. */
@NullMarked
package io.qpsim.actors.internal.ib.transport;

import org.jspecify.annotations.NullMarked;
