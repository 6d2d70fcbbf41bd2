/** Ladder diagrams of runs and captures, for the HTML report and for the terminal. */
@NullMarked
package io.qpsim.scenarios.internal.report;

import org.jspecify.annotations.NullMarked;
