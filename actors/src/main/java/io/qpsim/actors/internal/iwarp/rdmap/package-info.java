/** The state machine of an iWARP QP, and its RDMAP stream. */
@NullMarked
package io.qpsim.actors.internal.iwarp.rdmap;

import org.jspecify.annotations.NullMarked;
