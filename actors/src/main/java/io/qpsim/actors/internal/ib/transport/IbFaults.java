package io.qpsim.actors.internal.ib.transport;

import io.qpsim.actors.internal.adapter.ReceiveQueue;
import io.qpsim.actors.internal.adapter.WorkOpcode;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.verbs.SendRequest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Faults that several parts of a QP raise, with their particulars. */
public final class IbFaults {
    private IbFaults() {}

    /** Null unless the check of a peer's key has refused it. */
    public static @Nullable ProtocolFault ofRKey(Optional<ProtocolFault> check) {
        return check.isEmpty()
                ? null
                : ProtocolFault.of(IbCondition.BAD_R_KEY).namely(check.get().describeKey());
    }

    public static ProtocolFault ofLKey(QpContext qp, SendRequest request) {
        boolean fills = WorkOpcode.of(request).buffer == WorkOpcode.Buffer.FILLED;
        boolean unknown = !fills && !qp.memory.overruns(qp.accessor().domain(), request.sges());
        return ProtocolFault.of(unknown ? IbCondition.WRONG_L_KEY_TO_SEND : IbCondition.BAD_L_KEY)
                .namely(qp.memory.whyUnusable(qp.accessor().domain(), request.sges(), fills));
    }

    public static ProtocolFault ofReceive(QpContext qp, ReceiveQueue.Buffer buffer) {
        return ProtocolFault.of(IbCondition.BAD_RECEIVE)
                .namely(qp.memory.whyUnusable(
                        qp.queues.receives.domain(), buffer.wqe.request().sges(), true));
    }

    public static ProtocolFault ofLength(QpContext qp) {
        return ProtocolFault.of(IbCondition.BAD_LENGTH)
                .namely("this side's path_mtu is " + qp.pathMtu() + ", and the peer's must be the same");
    }
}
