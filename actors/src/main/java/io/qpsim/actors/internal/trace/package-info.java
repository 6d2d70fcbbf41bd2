/** The one stream of events, and the observers that come with it: invariants, the log and the meters. */
@NullMarked
package io.qpsim.actors.internal.trace;

import org.jspecify.annotations.NullMarked;
