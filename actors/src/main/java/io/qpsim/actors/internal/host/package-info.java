/** The application's side of a host: the objects of the API, all owned by the host's one actor. */
@NullMarked
package io.qpsim.actors.internal.host;

import org.jspecify.annotations.NullMarked;
