/** What the codecs of iWARP and InfiniBand share. */
@NullMarked
package io.qpsim.streams.internal.bits;

import org.jspecify.annotations.NullMarked;
