/** Registered memory, and the checks that guard it. */
@NullMarked
package io.qpsim.actors.internal.memory;

import org.jspecify.annotations.NullMarked;
