/** An RNIC: its port with the offloaded TCP, the TID table, and the drivers of its QPs and its Terminator. */
@NullMarked
package io.qpsim.actors.internal.iwarp.device;

import org.jspecify.annotations.NullMarked;
