package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.memory.Domain;
import io.qpsim.verbs.RecvRequest;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The receives of an SRQ. Its application and its QPs all come here, so it is a monitor. */
public final class SharedQueue {
    private final Domain domain;
    private final int number;
    private final ArrayDeque<Wqe<RecvRequest>> posted = new ArrayDeque<>();
    private int limit;

    public SharedQueue(Domain domain, int number) {
        this.domain = domain;
        this.number = number;
    }

    public int number() {
        return number;
    }

    Domain domain() {
        return domain;
    }

    public synchronized int size() {
        return posted.size();
    }

    public synchronized void post(Wqe<RecvRequest> wqe) {
        posted.add(wqe);
    }

    public synchronized int limit() {
        return limit;
    }

    public synchronized void armLimit(int newLimit) {
        limit = newLimit;
    }

    synchronized void putBack(Wqe<RecvRequest> wqe) {
        posted.addFirst(wqe);
    }

    synchronized @Nullable Wqe<RecvRequest> take(Consumer<SharedQueue> onLimit) {
        Wqe<RecvRequest> next = posted.poll();
        if (next != null && posted.size() < limit) {
            limit = 0;
            onLimit.accept(this);
        }
        return next;
    }
}
