/** Runs a scenario under many seeds, and shrinks what fails. */
@NullMarked
package io.qpsim.scenarios.internal.explore;

import org.jspecify.annotations.NullMarked;
