package io.qpsim.actors.internal.ib.device;

import io.qpsim.config.internal.NakRule;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.IbPort;
import java.util.List;

/** What an InfiniBand QP hears from the other actors of its adapter. */
public sealed interface IbQpSignal {
    record Inbound(List<IbPort.Incoming> train) implements IbQpSignal {}

    record Judged(ProtocolFault fault, NakRule rule, int epoch) implements IbQpSignal {}
}
