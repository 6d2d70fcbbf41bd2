package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.queue.Wqe;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SendRequest;

/** What a QP's actor takes. These are the application's; each transport adds its own. */
public interface QpMessage {
    record PostSend(Wqe<SendRequest> wqe, int flushesSeen) implements QpMessage {}

    record DmaDelayOver(Wqe<SendRequest> wqe) implements QpMessage {}

    record PostRecv(Wqe<RecvRequest> wqe, int flushesSeen) implements QpMessage {}

    record Modify(QpAttributes attributes, PendingCall call) implements QpMessage {
        /** A move whose result nobody waits for. */
        public static Modify to(QpState state) {
            return new Modify(QpAttributes.NONE.withState(state), new PendingCall());
        }
    }

    record CqOverflowed() implements QpMessage {}

    /** Only when no endpoint has the QP. */
    record Destroy() implements QpMessage {}
}
