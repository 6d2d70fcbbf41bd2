package io.qpsim.streams.internal.inspect.story;

import java.util.List;
import java.util.Optional;

/**
 * The totals of one capture.
 *
 * @param packets FPDUs and InfiniBand packets
 * @param checked the packets and start-up frames whose headers, at least, were checked
 * @param passedOver every frame that is part of no connection
 * @param damage why the file was not read to its end
 * @param corrupt whether frames may lie unread behind the damage
 */
public record Summary(
        int frames,
        long packets,
        long checked,
        long connections,
        long errors,
        long notes,
        List<Unchecked> unchecked,
        List<PassedOver> passedOver,
        Congestion congestion,
        Optional<String> damage,
        boolean corrupt) {
    public long framesPassedOver() {
        return passedOver.stream().mapToLong(PassedOver::frames).sum();
    }
}
