/** The Pekko Streams pipeline between a port's TCP and its QPs. */
@NullMarked
package io.qpsim.streams.internal.framing;

import org.jspecify.annotations.NullMarked;
