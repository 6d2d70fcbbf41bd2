/** The provider of iWARP. */
@NullMarked
package io.qpsim.actors.internal.iwarp;

import org.jspecify.annotations.NullMarked;
