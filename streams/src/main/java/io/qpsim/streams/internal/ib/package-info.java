/** The packets of InfiniBand and RoCE, and the connection manager's datagrams. */
@NullMarked
package io.qpsim.streams.internal.ib;

import org.jspecify.annotations.NullMarked;
