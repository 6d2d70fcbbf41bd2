package io.qpsim.streams.internal.inspect;

import io.qpsim.streams.internal.inspect.capture.CaptureReader;
import io.qpsim.streams.internal.inspect.capture.Carried;
import io.qpsim.streams.internal.inspect.capture.Fragments;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.streams.internal.inspect.capture.Layers;
import io.qpsim.streams.internal.inspect.capture.Networks;
import io.qpsim.streams.internal.inspect.capture.Stamp;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Optional;

/** One pass over a capture, in bounded memory. */
public final class Inspection {
    /**
     * The totals.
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
            Optional<String> damage,
            boolean corrupt) {
        public long framesPassedOver() {
            return passedOver.stream().mapToLong(PassedOver::frames).sum();
        }
    }

    private final Ledger ledger;
    private final Connections connections = new Connections();
    private final Networks networks = new Networks();
    private final Fragments fragments = new Fragments(this::accept);
    private final IbTraffic infiniband;
    private Frame frame = new Frame(0, 0, 0, Bytes.EMPTY, 0);

    private Inspection(Observer observer) {
        ledger = new Ledger(observer);
        infiniband = new IbTraffic(connections, ledger);
    }

    public static Summary of(CaptureReader capture, Observer observer) {
        return new Inspection(observer).read(capture);
    }

    private Summary read(CaptureReader capture) {
        for (Frame next = capture.next(); next != null; next = capture.next()) {
            frame = next;
            accept(Layers.of(next), 1);
            connections.keepToBudget();
        }
        fragments.finish();
        connections.finishAll();
        return ledger.summary(frame.number(), capture);
    }

    /** What came in fragments took several {@code frames}, and is stamped with the last. */
    private void accept(Carried carried, int frames) {
        if (carried instanceof Carried.Addressed addressed) {
            Carried.Addressed placed = networks.place(addressed);
            if (placed instanceof Carried.Tcp segment) {
                IwarpConnection.route(Stamp.of(frame, placed), segment, frames, connections, ledger);
            } else {
                infiniband.accept(Stamp.of(frame, placed), (Carried.Ib) placed);
            }
        } else if (carried instanceof Carried.Fragment fragment) {
            fragments.add(frame.number(), fragment, frames);
        } else if (carried instanceof Carried.Other other) {
            ledger.passOver(other.what(), frames);
        } else {
            ledger.cannotRead(((Carried.Unreadable) carried).what(), frames);
        }
    }
}
