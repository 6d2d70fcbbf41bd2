package io.qpsim.actors.internal.transport;

import io.qpsim.streams.internal.port.IbPort;

/** The half of a QP that takes requests. */
public sealed interface Receiver permits RcResponder, UcResponder, UdResponder {
    void onRequest(IbPort.Incoming incoming);
}
