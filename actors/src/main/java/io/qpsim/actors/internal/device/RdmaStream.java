package io.qpsim.actors.internal.device;

import io.qpsim.actors.internal.cm.Agreement;
import io.qpsim.actors.internal.host.EndpointMessage;
import io.qpsim.actors.internal.host.QpMessage;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.port.MpaStream;
import io.qpsim.trace.Origin;

/**
 * A connection in RDMA mode, as the device, the pipeline, the QP and the Terminator name it. Its endpoint makes it
 * unique.
 */
public record RdmaStream(
        int hwtid,
        Origin origin,
        String peer,
        Agreement agreement,
        int mss,
        Address<EndpointMessage> endpoint,
        Address<QpMessage> qp)
        implements MpaStream {
    @Override
    public MpaMode sending() {
        return agreement.sending();
    }

    @Override
    public MpaMode receiving() {
        return agreement.receiving();
    }
}
