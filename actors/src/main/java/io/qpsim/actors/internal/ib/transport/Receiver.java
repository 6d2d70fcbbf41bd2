package io.qpsim.actors.internal.ib.transport;

import io.qpsim.streams.internal.port.IbPort;

/** The half of a QP that takes requests. */
public interface Receiver {
    void onRequest(IbPort.Incoming incoming);
}
