/** Follows the TCP connections of a capture, and checks their MPA, DDP and RDMAP. */
@NullMarked
package io.qpsim.streams.internal.inspect.iwarp;

import org.jspecify.annotations.NullMarked;
