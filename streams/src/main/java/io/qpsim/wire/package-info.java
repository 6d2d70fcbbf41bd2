/** Packets, the patterns that pick them, the faults that break them, and captures. */
@NullMarked
package io.qpsim.wire;

import org.jspecify.annotations.NullMarked;
