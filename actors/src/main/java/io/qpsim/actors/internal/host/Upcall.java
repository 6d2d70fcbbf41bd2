package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.QpNews;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.codes.Errno;

/** What a host's other actors tell it, and which of its objects that is about. */
sealed interface Upcall {
    record OfQp(QpHandle qp, QpNews news) implements Upcall {}

    record OfConnection(CmConnection connection, CmNews news) implements Upcall {}

    record Requested(PortListener listener, Request request) implements Upcall {}

    record Returned(PendingCall call, Errno errno) implements Upcall {}
}
