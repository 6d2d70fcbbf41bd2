/** DDP and RDMAP (RFC 5041, RFC 5040, RFC 7306): work requests to segments, and segments to memory and completions. */
@NullMarked
package io.qpsim.actors.internal.rdmap;

import org.jspecify.annotations.NullMarked;
