/** Hunting for races from Java, as {@code qpsim explore} does. */
@NullMarked
package io.qpsim.explore;

import org.jspecify.annotations.NullMarked;
