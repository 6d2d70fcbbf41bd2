/** What the wire needs from a run: its clock, its randomness and its trace. */
@NullMarked
package io.qpsim.streams.internal.run;

import org.jspecify.annotations.NullMarked;
