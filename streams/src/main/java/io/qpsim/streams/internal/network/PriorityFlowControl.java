package io.qpsim.streams.internal.network;

import io.qpsim.config.NetworkSettings;
import io.qpsim.streams.internal.codec.net.Ethernet;
import io.qpsim.streams.internal.codec.net.PauseFrame;
import io.qpsim.streams.internal.model.Clock;
import io.qpsim.trace.EventId;
import java.util.Optional;

/**
 * PFC on one link. What arrives fills the port's reserve, then the shared buffer up to a threshold, and then the
 * headroom, which pauses the sender. Headroom is freed first.
 */
final class PriorityFlowControl implements FlowControl {
    private static final int RESERVE_BYTES = 4 << 10;
    /** After so many, a pause is held with no more frames, or a run with a storm or a deadlock would never be idle. */
    private static final int MOST_REFRESHES = 64;

    private final Clock clock;
    private final Link link;
    private final NetworkSettings.Pfc settings;
    private final SharedBuffer buffer;
    private final Clock.Timer refresh;
    private final long neededHeadroom;
    private final long headroom;
    private final int largestFrame;

    /** In the reserve and the shared buffer. */
    private long heldBytes;

    private long headroomBytes;
    private boolean pausing;
    private int storms;
    private int refreshes;
    private EventId cause = EventId.NONE;

    /** The sender's side. */
    private long pausedUntil;

    private EventId pausedBy = EventId.NONE;

    PriorityFlowControl(Clock clock, Link link, NetworkSettings.Pfc settings, SharedBuffer buffer) {
        this.clock = clock;
        this.link = link;
        this.settings = settings;
        this.buffer = buffer;
        refresh = clock.timer(this::refresh);
        largestFrame = link.settings.mtu() + Ethernet.HEADER + EgressQueue.FRAME_OVERHEAD_BYTES;
        // A round trip; the frames that cross the threshold, delay the pause and have been started; and the pause.
        neededHeadroom = (long) (link.settings.bitsPerSecond() / 8e9 * 2 * link.latencyNanos)
                + 3L * largestFrame
                + EgressQueue.MIN_FRAME_BYTES
                + EgressQueue.FRAME_OVERHEAD_BYTES;
        headroom = settings.headroomBytes().orElse(neededHeadroom);
        buffer.addPort(RESERVE_BYTES + headroom);
    }

    boolean hasEnoughHeadroom() {
        return headroom >= neededHeadroom;
    }

    /** The pause frame that holds the sender back now, if one does. */
    Optional<EventId> pause() {
        return pausedUntil > clock.now() ? Optional.of(pausedBy) : Optional.empty();
    }

    @Override
    public long opensAt(int length) {
        return pausedUntil;
    }

    @Override
    public boolean admit(Transit frame, SwitchPort out) {
        long shared = sharedOf(heldBytes + frame.length());
        long more = shared - sharedOf(heldBytes);
        if (more == 0 || (shared <= threshold(buffer.free()) && more <= buffer.free())) {
            heldBytes += frame.length();
            buffer.used += more;
            return true;
        }
        boolean fits = headroomBytes + frame.length() <= headroom;
        headroomBytes += fits ? frame.length() : 0;
        if (!pausing || (refreshes > MOST_REFRESHES && pause().isEmpty())) {
            // So the causes of a pause lead from switch to switch, to the queue that filled first.
            begin(
                    out.link.flow instanceof PriorityFlowControl next
                            ? next.pause().orElse(frame.sent)
                            : frame.sent);
        }
        return fits;
    }

    @Override
    public void release(int length) {
        long fromHeadroom = Math.min(headroomBytes, length);
        long left = heldBytes - (length - fromHeadroom);
        headroomBytes -= fromHeadroom;
        buffer.used -= sharedOf(heldBytes) - sharedOf(left);
        heldBytes = left;
        endIfDrained();
    }

    @Override
    public boolean staysShut(long stuckBytes) {
        endIfDrained();
        return pausing && !mayResume(buffer.size() - Math.min(stuckBytes, buffer.used));
    }

    /** The adapter at the end of the link starts or stops pausing it for no reason. Storms may overlap. */
    void setStorm(boolean on, EventId injected) {
        storms += on ? 1 : -1;
        if (on) {
            begin(injected);
        }
        endIfDrained();
    }

    /** A pause frame has reached the sender. It replaces any earlier one. */
    void onPauseFrame(int quanta, EventId sent) {
        pausedUntil = clock.now() + link.nanosOf(quanta);
        pausedBy = sent;
        link.queue.reschedule();
    }

    private void begin(EventId why) {
        pausing = true;
        refreshes = 0;
        cause = why;
        refresh();
    }

    private void refresh() {
        if (refreshes > 0 && endIfDrained()) {
            return;
        }
        if (refreshes++ < MOST_REFRESHES) {
            link.reverse().sendPause(PauseFrame.LONGEST_QUANTA, cause);
            refresh.startAt(clock.now() + link.nanosOf(PauseFrame.LONGEST_QUANTA) / 2);
        } else if (pause().isPresent()) {
            pausedUntil = EgressQueue.NEVER;
            link.queue.reschedule();
        }
    }

    private boolean endIfDrained() {
        if (!pausing || !mayResume(buffer.free())) {
            return false;
        }
        pausing = false;
        refresh.stop();
        if (pausedUntil == EgressQueue.NEVER) {
            // In case the frame that ends it is lost.
            onPauseFrame(PauseFrame.LONGEST_QUANTA, pausedBy);
        }
        link.reverse().sendPause(0, cause);
        return true;
    }

    private boolean mayResume(long freeBytes) {
        long shared = sharedOf(heldBytes);
        return storms == 0 && headroomBytes == 0 && (shared == 0 || shared + 2L * largestFrame <= threshold(freeBytes));
    }

    private long threshold(long freeBytes) {
        return settings.xoffBytes().orElse((long) (settings.alpha() * freeBytes));
    }

    private static long sharedOf(long heldBytes) {
        return Math.max(0, heldBytes - RESERVE_BYTES);
    }
}
