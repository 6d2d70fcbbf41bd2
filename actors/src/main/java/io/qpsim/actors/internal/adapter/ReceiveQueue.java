package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.memory.Domain;
import io.qpsim.codes.WcStatus;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.wire.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A QP's receives: its own, or those that it has taken from its SRQ. */
public final class ReceiveQueue {
    /** A receive that a message has begun to fill. */
    public static final class Buffer {
        public final Wqe<RecvRequest> wqe;
        public final long capacity;
        /** The end of the last segment that was placed. */
        public long filled;
        /** The segment with the last flag, once it has come. */
        public @Nullable Bytes last;

        private Buffer(Wqe<RecvRequest> wqe) {
            this.wqe = wqe;
            capacity = wqe.request().length();
        }
    }

    private final Domain domain;
    private final @Nullable SharedQueue shared;
    private final Consumer<SharedQueue> onSrqLimit;
    private final Consumer<Retirement> retire;
    private final ArrayDeque<Wqe<RecvRequest>> posted = new ArrayDeque<>(1);
    /** In the stream's order of messages. There is more than one only while the peer leaves a gap. */
    private final List<Buffer> claimed = new ArrayList<>(0);

    public ReceiveQueue(
            Domain domain,
            @Nullable SharedQueue shared,
            Consumer<SharedQueue> onSrqLimit,
            Consumer<Retirement> retire) {
        this.domain = shared == null ? domain : shared.domain();
        this.shared = shared;
        this.onSrqLimit = onSrqLimit;
        this.retire = retire;
    }

    /** That of the lkeys. */
    public Domain domain() {
        return domain;
    }

    public boolean isShared() {
        return shared != null;
    }

    public void post(Wqe<RecvRequest> wqe) {
        posted.add(wqe);
    }

    public int available() {
        return claimed.size() + (shared == null ? posted.size() : shared.size());
    }

    /** The buffer of the message that is this far behind the next to be delivered. Null if none is posted. */
    public @Nullable Buffer claim(int ahead) {
        while (claimed.size() <= ahead) {
            Wqe<RecvRequest> next = shared == null ? posted.poll() : shared.take(onSrqLimit);
            if (next == null) {
                return null;
            }
            claimed.add(new Buffer(next));
        }
        return claimed.get(ahead);
    }

    public @Nullable Buffer oldestClaimed() {
        return claimed.isEmpty() ? null : claimed.get(0);
    }

    /** A dropped packet has made no use of the receive that it claimed, so another QP of the SRQ may have it. */
    public void giveBack() {
        if (shared != null && !claimed.isEmpty()) {
            shared.putBack(claimed.remove(0).wqe);
        }
    }

    public void retireOldest(Retirement retirement) {
        claimed.remove(0);
        retire.accept(retirement);
    }

    /** False if there is none. What is still in an SRQ stays there. */
    public boolean failOldest(WcStatus status) {
        Buffer buffer = shared == null ? claim(0) : oldestClaimed();
        if (buffer != null) {
            retireOldest(Retirement.of(buffer.wqe, status));
        }
        return buffer != null;
    }

    public void flush() {
        boolean more = true;
        while (more) {
            more = failOldest(WcStatus.WR_FLUSH_ERR);
        }
    }
}
