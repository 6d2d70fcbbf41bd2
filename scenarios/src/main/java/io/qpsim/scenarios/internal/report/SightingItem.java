package io.qpsim.scenarios.internal.report;

import io.qpsim.config.internal.Units;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.FieldMap;
import io.qpsim.streams.internal.inspect.capture.Address;
import io.qpsim.streams.internal.inspect.capture.Tunnel;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Op;
import java.util.List;
import java.util.Optional;

/** A packet of a capture as a row. It holds copies, because a slice would keep the reader's whole buffer alive. */
final class SightingItem implements Excerpt.Item {
    private enum Kind {
        STARTUP,
        SEGMENT,
        TRANSPORT,
        OPAQUE
    }

    private final long id;
    private final long cause;
    private final int frame;
    private final long nanos;
    private final List<Tunnel> tunnels;
    private final End from;
    private final End to;
    private final Kind kind;
    private final Op op;
    private final Row.Tone tone;
    private final Clip bytes;

    /** The ULPDU, or the packet from its BTH on. */
    private final Clip inner;

    SightingItem(long id, long cause, Sighting sighting, long startNanos) {
        this.id = id;
        this.cause = cause;
        frame = sighting.stamp().frame();
        nanos = sighting.stamp().timeNanos() - startNanos;
        tunnels = sighting.stamp().tunnels();
        from = sighting.from();
        to = sighting.to();
        bytes = Clip.of(sighting.bytes());
        Bytes decoded = Bytes.EMPTY;
        if (sighting.decoded() instanceof Sighting.Segment found) {
            kind = Kind.SEGMENT;
            decoded = found.segment().bytes();
            op = found.segment().opcode().op();
        } else if (sighting.decoded() instanceof Sighting.Transport found) {
            kind = Kind.TRANSPORT;
            decoded = found.packet().bytes();
            op = new IbContent(found.packet(), 0).op();
        } else if (sighting.decoded() instanceof Sighting.Startup found) {
            kind = Kind.STARTUP;
            op = found.frame().reply() ? Op.MPA_REPLY : Op.MPA_REQUEST;
        } else {
            kind = Kind.OPAQUE;
            op = Op.UNKNOWN;
        }
        inner = Clip.of(decoded);
        tone = caption(decoded).tone();
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public long cause() {
        return cause;
    }

    @Override
    public Row.Tone tone() {
        return tone;
    }

    @Override
    public boolean isPacket() {
        return true;
    }

    int frame() {
        return frame;
    }

    String lane() {
        return laneOf(from);
    }

    @Override
    public Row toRow() {
        Bytes all = bytes.padded();
        Bytes decoded = inner.padded();
        Dissection dissection = switch (kind) {
            case STARTUP -> Dissector.ofStartup(all);
            case SEGMENT -> Dissector.ofFpdu(all, new DdpSegment(decoded));
            case TRANSPORT -> Dissector.ofInfiniband(all, from.address().kind() == Address.Kind.LID);
            case OPAQUE -> Dissector.ofUnknown(all);
        };
        Caption caption = caption(decoded);
        return new Row(
                id,
                cause,
                (nanos < 0 ? "-" : "") + Units.format(Math.abs(nanos)),
                caption.layer(),
                tone,
                laneOf(from),
                laneOf(to),
                "frame " + frame + ", " + from + " to " + to,
                caption.title(),
                caption.detail(),
                Dissector.inside(tunnels, dissection));
    }

    /** On a loopback interface only the ports tell the ends apart. */
    private String laneOf(End end) {
        boolean loopback = from.address().equals(to.address()) && end.kind() == End.Kind.PORT;
        return (loopback ? end.toString() : end.address().toString())
                + end.address().inNetwork();
    }

    private Caption caption(Bytes decoded) {
        return new Caption(op, field -> switch (kind) {
            case STARTUP -> FieldMap.ofStartup(bytes.head()).get(field);
            case SEGMENT -> FieldMap.of(new DdpSegment(decoded)).get(field);
            case TRANSPORT -> new IbContent(new IbPacket(decoded), 0).get(field);
            case OPAQUE -> Optional.empty();
        });
    }
}
