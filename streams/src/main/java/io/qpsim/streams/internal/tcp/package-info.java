/** A small TCP over IPv4 and Ethernet: RFC 9293, with the timer of RFC 6298 and NewReno (RFC 5681, RFC 6582). */
@NullMarked
package io.qpsim.streams.internal.tcp;

import org.jspecify.annotations.NullMarked;
