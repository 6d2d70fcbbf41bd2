/** The switch, its links, and the faults on them. */
@NullMarked
package io.qpsim.streams.internal.network;

import org.jspecify.annotations.NullMarked;
