/** The steps of a scenario as typed records, each of which runs itself. They know nothing of files. */
@NullMarked
package io.qpsim.scenarios.internal.steps;

import org.jspecify.annotations.NullMarked;
