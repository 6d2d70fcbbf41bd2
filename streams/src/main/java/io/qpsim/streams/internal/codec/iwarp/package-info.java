/** The wire formats of MPA (RFC 5044, RFC 6581), DDP (RFC 5041) and RDMAP (RFC 5040, RFC 7306). */
@NullMarked
package io.qpsim.streams.internal.codec.iwarp;

import org.jspecify.annotations.NullMarked;
