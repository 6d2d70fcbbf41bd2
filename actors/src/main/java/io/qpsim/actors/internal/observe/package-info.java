/** What watches the events of a run: the invariants, the log and the meters. */
@NullMarked
package io.qpsim.actors.internal.observe;

import org.jspecify.annotations.NullMarked;
