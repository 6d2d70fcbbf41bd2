/** An HCA: its port, and the state machine and driver of each QP. */
@NullMarked
package io.qpsim.actors.internal.ib.device;

import org.jspecify.annotations.NullMarked;
