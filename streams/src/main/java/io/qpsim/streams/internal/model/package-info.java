/** What every layer shares: time, randomness, causes, and the contents of packets. */
@NullMarked
package io.qpsim.streams.internal.model;

import org.jspecify.annotations.NullMarked;
