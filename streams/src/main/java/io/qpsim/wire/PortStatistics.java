package io.qpsim.wire;

import io.qpsim.trace.Timeline;

/**
 * What one port of a switch has seen.
 *
 * @param to the host or switch at the other end of its link
 * @param forwarded the frames that it sent on
 * @param dropped the frames for its queue that were lost
 * @param pauses the pause frames that it sent, without those that end a pause
 * @param queueByteNanos the queue's length integrated over time. Its growth in an interval gives the mean length
 * @param queue the peaks of its queue, in bytes
 * @param pauseTimes when it sent the pauses
 */
public record PortStatistics(
        String switchName,
        String to,
        long forwarded,
        long dropped,
        long marked,
        long pauses,
        long maxQueueBytes,
        double queueByteNanos,
        Timeline queue,
        Timeline pauseTimes) {
    /** Whether a frame ever had to wait or was lost there, or it paused its neighbour. */
    public boolean wasCongested() {
        return dropped + marked + pauses + maxQueueBytes > 0;
    }
}
