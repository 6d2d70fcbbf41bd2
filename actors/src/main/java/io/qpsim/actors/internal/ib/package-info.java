/** The provider of InfiniBand and RoCE. */
@NullMarked
package io.qpsim.actors.internal.ib;

import org.jspecify.annotations.NullMarked;
