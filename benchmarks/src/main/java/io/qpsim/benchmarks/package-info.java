/** What {@code benchmarks/run} measures inside a JVM. */
@NullMarked
package io.qpsim.benchmarks;

import org.jspecify.annotations.NullMarked;
