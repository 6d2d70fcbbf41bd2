/** What {@code qpsim explain} knows. The prose is in this package's resources, one file for each {@code Kind}. */
@NullMarked
package io.qpsim.scenarios.internal.explain;

import org.jspecify.annotations.NullMarked;
