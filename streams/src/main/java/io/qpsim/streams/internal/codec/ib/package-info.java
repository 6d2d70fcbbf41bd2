/** The packets of InfiniBand and RoCE, and the connection manager's datagrams. */
@NullMarked
package io.qpsim.streams.internal.codec.ib;

import org.jspecify.annotations.NullMarked;
