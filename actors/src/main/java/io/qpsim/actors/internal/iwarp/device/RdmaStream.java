package io.qpsim.actors.internal.iwarp.device;

import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.ProviderAddress;
import io.qpsim.actors.internal.adapter.Terminator;
import io.qpsim.actors.internal.iwarp.rdmap.Agreement;
import io.qpsim.actors.internal.iwarp.rdmap.Verdict;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.model.Recipient;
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
        Credit credit,
        ProviderAddress<EndpointCommand, EndpointSignal> endpoint,
        Recipient<QpSignal> qp)
        implements MpaStream {

    /** Its QP gets the verdict. */
    Terminator.Raise<Verdict> raise(ProtocolFault fault) {
        return new Terminator.Raise<>(origin, fault, qp.via(verdict -> new QpSignal.Judged(this, verdict)));
    }

    @Override
    public MpaMode sending() {
        return agreement.sending();
    }

    @Override
    public MpaMode receiving() {
        return agreement.receiving();
    }
}
