package io.qpsim.streams.internal.inspect;

import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.net.Ecn;
import io.qpsim.streams.internal.inspect.capture.CaptureReader;
import io.qpsim.streams.internal.inspect.capture.Carried;
import io.qpsim.streams.internal.inspect.capture.Fragments;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.streams.internal.inspect.capture.Layers;
import io.qpsim.streams.internal.inspect.capture.Networks;
import io.qpsim.streams.internal.inspect.capture.Stamp;
import io.qpsim.streams.internal.inspect.ib.IbTraffic;
import io.qpsim.streams.internal.inspect.iwarp.IwarpConnection;
import io.qpsim.streams.internal.inspect.story.Congestion;
import io.qpsim.streams.internal.inspect.story.Connections;
import io.qpsim.streams.internal.inspect.story.Observer;
import io.qpsim.streams.internal.inspect.story.Summary;
import io.qpsim.streams.internal.inspect.story.Totals;
import io.qpsim.wire.Bytes;

/** One pass over a capture, in bounded memory. */
public final class Inspection {
    private final Totals totals;
    private final Connections connections = new Connections();
    private final Networks networks = new Networks();
    private final Fragments fragments = new Fragments(this::accept);
    private final IbTraffic infiniband;
    private Frame frame = new Frame(0, 0, 0, Bytes.EMPTY, 0);

    private Inspection(Observer observer) {
        totals = new Totals(observer);
        infiniband = new IbTraffic(connections, totals);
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
        return totals.summary(frame.number(), capture);
    }

    private void countCongestion(Carried.Addressed packet) {
        boolean isMarked = packet instanceof Carried.Tcp tcp && tcp.ecn() == Ecn.CE;
        if (packet instanceof Carried.Ib ib
                && ib.link() == Carried.Link.ROCE_V2
                && ib.bytes().length() > ib.bth()) {
            isMarked = Ecn.of(ib.bytes(), 0) == Ecn.CE;
            if (IbOpcode.of(ib.bytes().u8(ib.bth())) == IbOpcode.CNP) {
                totals.congestion.count(Congestion.Kind.CNP, packet.source(), packet.destination());
            }
        }
        if (isMarked) {
            totals.congestion.count(Congestion.Kind.MARK, packet.source(), packet.destination());
        }
    }

    /** What came in fragments took several {@code frames}, and is stamped with the last. */
    private void accept(Carried carried, int frames) {
        if (carried instanceof Carried.Addressed addressed) {
            Carried.Addressed placed = networks.place(addressed);
            countCongestion(placed);
            if (placed instanceof Carried.Tcp segment) {
                IwarpConnection.route(Stamp.of(frame, placed), segment, frames, connections, totals);
            } else {
                infiniband.accept(Stamp.of(frame, placed), (Carried.Ib) placed);
            }
        } else if (carried instanceof Carried.Fragment fragment) {
            fragments.add(frame.number(), fragment, frames);
        } else if (carried instanceof Carried.Pause pause) {
            totals.passOver("pause and PFC", frames);
            if (pause.quanta() > 0) {
                totals.congestion.count(Congestion.Kind.PAUSE, pause.sender(), "its neighbour");
            }
        } else if (carried instanceof Carried.Other other) {
            totals.passOver(other.what(), frames);
        } else {
            totals.cannotRead(((Carried.Unreadable) carried).what(), frames);
        }
    }
}
