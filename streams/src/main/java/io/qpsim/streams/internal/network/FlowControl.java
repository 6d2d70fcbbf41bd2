package io.qpsim.streams.internal.network;

import io.qpsim.streams.internal.model.Dice;

/** How the switch at the end of a link counts the data that it holds, and keeps the link's sender from sending more. */
sealed interface FlowControl permits FlowControl.None, PriorityFlowControl, LinkCredits {
    /** No data of this length may start before this time. */
    long opensAt(int length);

    default void onSent(int length) {}

    /** Whether the switch has room for a frame that has arrived, and is for this port. */
    boolean admit(Transit frame, SwitchPort out);

    /** A frame that was admitted has left the switch. */
    void release(int length);

    /** A frame that was sent will not be admitted. */
    default void onLost(int length) {}

    /** Whether the link stays shut for as long as this much of the switch's buffer, its own part too, cannot leave. */
    boolean staysShut(long stuckBytes);

    /**
     * A queue drops what would make it longer than the buffer that is still free. The limit wavers by a few frames:
     * real senders' clocks drift, but ours keep their phase, and the same one would lose every frame (Floyd and
     * Jacobson, "On traffic phase effects in packet-switched gateways").
     */
    record None(SharedBuffer buffer, Dice phase) implements FlowControl {
        private static final int WAVERING_FRAMES = 8;

        @Override
        public long opensAt(int length) {
            return 0;
        }

        @Override
        public boolean admit(Transit frame, SwitchPort out) {
            long wavering = phase.below(1 + Math.min(out.queue.bytes(), (long) WAVERING_FRAMES * frame.length()));
            boolean fits = out.queue.bytes() + frame.length() + wavering <= buffer.free();
            buffer.used += fits ? frame.length() : 0;
            return fits;
        }

        @Override
        public void release(int length) {
            buffer.used -= length;
        }

        @Override
        public boolean staysShut(long stuckBytes) {
            return false;
        }
    }
}
