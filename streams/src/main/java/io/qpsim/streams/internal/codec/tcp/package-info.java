/** The TCP segment, in its IP and Ethernet headers. */
@NullMarked
package io.qpsim.streams.internal.codec.tcp;

import org.jspecify.annotations.NullMarked;
