/** A whole run as its user sees it. */
@NullMarked
package io.qpsim.actors.internal.simulation;

import org.jspecify.annotations.NullMarked;
