/** The simulator as an actor in a Pekko system of your own. */
@NullMarked
package io.qpsim.pekko;

import org.jspecify.annotations.NullMarked;
