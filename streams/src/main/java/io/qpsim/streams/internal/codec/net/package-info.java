/** The headers of Ethernet, IP, UDP and TCP, for the simulator and for captures alike. */
@NullMarked
package io.qpsim.streams.internal.codec.net;

import org.jspecify.annotations.NullMarked;
