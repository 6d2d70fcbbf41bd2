/** Simulations and scenario files as JUnit 5 tests. */
@NullMarked
package io.qpsim.junit;

import org.jspecify.annotations.NullMarked;
