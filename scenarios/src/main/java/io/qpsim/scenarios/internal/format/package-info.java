/** Reads and checks scenario files, and gives the records of their steps. It runs nothing. */
@NullMarked
package io.qpsim.scenarios.internal.format;

import org.jspecify.annotations.NullMarked;
