/** Runs a scenario as a client of the Java API, with no thread of its own. */
@NullMarked
package io.qpsim.scenarios.internal.run;

import org.jspecify.annotations.NullMarked;
