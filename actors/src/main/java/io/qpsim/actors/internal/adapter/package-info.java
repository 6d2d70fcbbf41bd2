/**
 * What an adapter is on every transport: the actors of QPs, endpoints and listeners, the work queues, and the seam to a
 * provider.
 */
@NullMarked
package io.qpsim.actors.internal.adapter;

import org.jspecify.annotations.NullMarked;
