package io.qpsim.streams.internal.network;

import io.qpsim.streams.internal.model.Clock;
import java.util.ArrayDeque;

/** InfiniBand's flow control: a packet leaves only if the switch has room for all of it (IBA 7.9). */
final class LinkCredits implements FlowControl {
    private static final int BLOCK_BYTES = 64;
    private static final int MOST_BLOCKS = 2048;

    /** Credit on its way back to the sender. */
    private record Returning(long arrival, int blocks) {}

    private final Clock clock;
    private final Link link;
    private final SharedBuffer buffer;
    private final ArrayDeque<Returning> returning = new ArrayDeque<>();
    private long blocksOut;

    LinkCredits(Clock clock, Link link, SharedBuffer buffer) {
        this.clock = clock;
        this.link = link;
        this.buffer = buffer;
        buffer.addPort(0);
    }

    @Override
    public long opensAt(int length) {
        while (!returning.isEmpty() && returning.element().arrival <= clock.now()) {
            blocksOut -= returning.remove().blocks;
        }
        if (blocksOut == 0 || blocksOut + blocksOf(length) <= Math.min(MOST_BLOCKS, buffer.perPort() / BLOCK_BYTES)) {
            return 0;
        }
        return returning.isEmpty() ? EgressQueue.NEVER : returning.element().arrival;
    }

    @Override
    public void onSent(int length) {
        blocksOut += blocksOf(length);
    }

    @Override
    public boolean admit(Transit frame, SwitchPort out) {
        return true;
    }

    @Override
    public void release(int length) {
        returning.add(new Returning(clock.now() + link.latencyNanos, blocksOf(length)));
        if (returning.size() == 1) {
            link.queue.reschedule();
        }
    }

    @Override
    public void onLost(int length) {
        release(length);
    }

    @Override
    public boolean staysShut(long stuckBytes) {
        return returning.isEmpty();
    }

    private static int blocksOf(int length) {
        return (length + BLOCK_BYTES - 1) / BLOCK_BYTES;
    }
}
