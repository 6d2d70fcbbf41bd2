/** The iWARP connection manager, after Linux's cxgb3 driver. */
@NullMarked
package io.qpsim.actors.internal.iwarp.cm;

import org.jspecify.annotations.NullMarked;
