/** Writes the files that commands and explorations leave behind. */
@NullMarked
package io.qpsim.scenarios.internal.output;

import org.jspecify.annotations.NullMarked;
