/** The terms in which the scenario format is declared, and the JSON Schema of such a declaration. */
@NullMarked
package io.qpsim.scenarios.internal.schema;

import org.jspecify.annotations.NullMarked;
