/** A port's Pekko stream, and how it frames and checks what passes. */
@NullMarked
package io.qpsim.streams.internal.port;

import org.jspecify.annotations.NullMarked;
