/** The headers of Ethernet, IP, UDP and TCP, for the simulator and for captures alike. */
@NullMarked
package io.qpsim.streams.internal.net;

import org.jspecify.annotations.NullMarked;
