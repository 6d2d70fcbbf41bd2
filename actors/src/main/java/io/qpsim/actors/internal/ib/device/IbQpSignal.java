package io.qpsim.actors.internal.ib.device;

import io.qpsim.config.internal.NakRule;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.wire.ConnectionId;
import java.util.List;

/** What an InfiniBand QP hears from the other actors of its adapter. */
public sealed interface IbQpSignal {
    record Inbound(List<IbPort.Incoming> train) implements IbQpSignal {}

    record Judged(ProtocolFault fault, NakRule rule, int epoch) implements IbQpSignal {}

    /** From the connection manager, which is told the result and, later, of the first packet. */
    record Connect(Recipient<Answer> endpoint, ConnectionId connection, QpAttributes attributes)
            implements IbQpSignal {}

    /** The connection manager has given up. */
    record ConnectionFailed() implements IbQpSignal {}

    enum Answer {
        CONNECTED,
        NOT_IN_INIT,
        FIRST_PACKET
    }
}
