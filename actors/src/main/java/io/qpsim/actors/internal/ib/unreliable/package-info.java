/** UC and UD. */
@NullMarked
package io.qpsim.actors.internal.ib.unreliable;

import org.jspecify.annotations.NullMarked;
