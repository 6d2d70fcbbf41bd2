/** Live runs: gateways that stand on the simulated link for real peers, and copy to and from sockets. */
@NullMarked
package io.qpsim.actors.internal.live;

import org.jspecify.annotations.NullMarked;
