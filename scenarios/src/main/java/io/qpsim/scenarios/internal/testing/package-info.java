/** The workings of the JUnit extension. */
@NullMarked
package io.qpsim.scenarios.internal.testing;

import org.jspecify.annotations.NullMarked;
