/** The command line. Only it needs picocli, Logback, Jackson and Prometheus. */
@NullMarked
package io.qpsim.scenarios.internal.cli;

import org.jspecify.annotations.NullMarked;
