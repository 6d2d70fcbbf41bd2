/** The actors of an InfiniBand or RoCE device, and the states of its QPs. */
@NullMarked
package io.qpsim.actors.internal.ib;

import org.jspecify.annotations.NullMarked;
