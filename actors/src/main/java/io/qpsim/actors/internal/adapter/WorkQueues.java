package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.memory.Domain;
import io.qpsim.codes.WcStatus;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SendRequest;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A QP's two queues. */
public final class WorkQueues {
    public final SendQueue sends;
    /** On an XRC target, it follows the SRQ that the latest request named. */
    public ReceiveQueue receives;

    private final Consumer<SharedQueue> onSrqLimit;
    private final Consumer<Retirement> retire;

    public WorkQueues(
            Domain domain, @Nullable SharedQueue srq, Consumer<SharedQueue> onSrqLimit, Consumer<Retirement> retire) {
        this.onSrqLimit = onSrqLimit;
        this.retire = retire;
        sends = new SendQueue(retire);
        receives = new ReceiveQueue(domain, srq, onSrqLimit, retire);
    }

    @SuppressWarnings("unchecked") // A Wqe is of its request's type.
    public void post(Wqe<?> wqe) {
        if (wqe.request() instanceof SendRequest) {
            sends.post((Wqe<SendRequest>) wqe);
        } else {
            receives.post((Wqe<RecvRequest>) wqe);
        }
    }

    /** Flushes a request that never gets into its queue. */
    public void turnAway(Wqe<?> wqe) {
        retire.accept(Retirement.of(wqe, WcStatus.WR_FLUSH_ERR));
    }

    public void receiveFrom(SharedQueue srq) {
        receives = new ReceiveQueue(srq.domain(), srq, onSrqLimit, retire);
    }
}
