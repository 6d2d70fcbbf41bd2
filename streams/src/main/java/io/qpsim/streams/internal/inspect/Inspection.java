package io.qpsim.streams.internal.inspect;

import io.qpsim.streams.internal.capture.CaptureReader;
import io.qpsim.streams.internal.capture.Carried;
import io.qpsim.streams.internal.capture.Frame;
import io.qpsim.streams.internal.capture.Layers;
import io.qpsim.streams.internal.capture.Stamp;
import java.util.List;
import java.util.Optional;

/** One pass over a capture, in bounded memory. */
public final class Inspection {
    private Inspection() {}

    /**
     * The totals.
     *
     * @param packets FPDUs and InfiniBand packets
     * @param damage why the file was not read to its end
     */
    public record Summary(
            int frames,
            long packets,
            long connections,
            long errors,
            long notes,
            List<Unchecked> unchecked,
            Optional<String> damage) {}

    public static Summary of(CaptureReader capture, Observer observer) {
        Ledger ledger = new Ledger(observer);
        Connections connections = new Connections();
        IbTraffic infiniband = new IbTraffic(connections, ledger);
        int frames = 0;
        for (Frame frame = capture.next(); frame != null; frame = capture.next()) {
            frames = frame.number();
            Carried carried = Layers.of(frame);
            if (carried instanceof Carried.Tcp segment) {
                IwarpConnection.route(Stamp.of(frame), segment, connections, ledger);
            } else if (carried instanceof Carried.Ib packet) {
                infiniband.accept(Stamp.of(frame), packet);
            } else if (carried instanceof Carried.Unreadable unreadable) {
                ledger.unchecked(new Unchecked.Reason(unreadable.what(), "frame"), 1);
            }
            connections.keepToBudget();
        }
        connections.finishAll();
        return ledger.summary(frames, capture.damage());
    }
}
