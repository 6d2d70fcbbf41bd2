/** The requester and the responder of RC and XRC. */
@NullMarked
package io.qpsim.actors.internal.ib.rc;

import org.jspecify.annotations.NullMarked;
