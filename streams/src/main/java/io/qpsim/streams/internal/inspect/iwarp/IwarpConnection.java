package io.qpsim.streams.internal.inspect.iwarp;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.inspect.capture.Carried;
import io.qpsim.streams.internal.inspect.capture.Reassembly;
import io.qpsim.streams.internal.inspect.capture.Stamp;
import io.qpsim.streams.internal.inspect.story.Connections;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Journal;
import io.qpsim.streams.internal.inspect.story.Totals;
import io.qpsim.streams.internal.inspect.story.Unchecked;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A TCP connection, which may turn out to be iWARP. */
public final class IwarpConnection extends Connections.Followed implements Reassembly.Sink {
    private static final int EMPTY_WEIGHT = 2600;
    /** A connection that has shown no sign of iWARP in this many bytes carries something else. */
    private static final int LONGEST_SEARCH = 256 << 10;

    private final Totals totals;
    private final Journal journal;
    private final Reassembly tcp = new Reassembly(this);
    private final List<MpaSide> sides;
    private long frames;
    private long bytes;
    private boolean opened;
    private boolean lacksBytes;
    private int fins;
    private String closing = "";
    private String reset = "";

    private IwarpConnection(Connections.Key key, int firstFrame, Totals totals) {
        super(key, firstFrame);
        this.totals = totals;
        journal = new Journal(totals);
        sides = MpaSide.pair(key.from(), key.to(), journal, totals);
    }

    /** Gives a segment to its connection, which it starts if need be. */
    public static void route(Stamp stamp, Carried.Tcp segment, int frames, Connections connections, Totals totals) {
        End from = End.port(segment.source(), segment.sourcePort());
        End to = End.port(segment.destination(), segment.destinationPort());
        Connections.Key key = new Connections.Key(from, to);
        IwarpConnection connection = (IwarpConnection) connections.get(key);
        int side = 0;
        if (connection == null) {
            connection = (IwarpConnection) connections.get(new Connections.Key(/* from= */ to, /* to= */ from));
            side = connection == null ? 0 : 1;
        }
        if (connection != null && connection.endsBefore(side, segment)) {
            connections.remove(connection);
            connection.finish(false);
            connection = null;
            side = 0;
        }
        if (connection == null) {
            connection = new IwarpConnection(key, stamp.frame(), totals);
            connections.add(connection);
        }
        connection.frames += frames;
        connection.accept(side, stamp, segment);
        connections.weigh(connection);
    }

    /** A SYN may start another connection, and MPA may start after any amount of other data (RFC 5044 7.1.3). */
    private boolean endsBefore(int side, Carried.Tcp segment) {
        if (segment.has(TcpSegment.SYN)) {
            return tcp.isSupersededBy(side, segment);
        }
        return !isFollowed()
                && (StartupFrames.opensWithKey(segment.payload()) || FpduFinder.isOneFpdu(segment.payload()));
    }

    private boolean isFollowed() {
        return isIwarp() || bytes < LONGEST_SEARCH;
    }

    private void accept(int side, Stamp stamp, Carried.Tcp segment) {
        MpaSide own = sides.get(side);
        if (segment.has(TcpSegment.RST)) {
            reset = reset.isEmpty() ? "reset by " + own.end + " in frame " + stamp.frame() : reset;
            return;
        }
        if (segment.has(TcpSegment.SYN) && !opened) {
            opened = true;
            journal.event(stamp.frame(), sides.get(segment.has(TcpSegment.ACK) ? 1 - side : side).end + " opens TCP");
        }
        own.onSegment(segment.has(TcpSegment.SYN));
        if (isFollowed()) {
            tcp.accept(side, stamp, segment);
        }
    }

    @Override
    public void data(int side, Stamp stamp, Bytes data, int missing) {
        bytes += data.length();
        lacksBytes |= missing > 0;
        sides.get(side).data(stamp, data, missing);
    }

    @Override
    public void gap(int side, long length) {
        lacksBytes = true;
        journal.unchecked(Unchecked.Reason.TCP_GAP, length);
        sides.get(side).gap(length);
    }

    @Override
    public void fin(int side, Stamp stamp) {
        closing += (fins++ == 0 ? "closed by " : " and by ") + sides.get(side).end + " in frame " + stamp.frame();
        closing = fins > 2 ? "closed by both ends" : closing;
        sides.get(side).fin(stamp);
    }

    @Override
    public void badChecksum(int side, Stamp stamp) {
        if (isIwarp()) {
            journal.on(stamp.frame())
                    .note(
                            Rules.MPA_22_ANY_SEGMENTATION,
                            "the TCP checksum is wrong, though this sender's earlier ones held: the segment was damaged,"
                                    + " on the wire or in the capture");
        }
    }

    @Override
    public long weight() {
        return EMPTY_WEIGHT
                + tcp.weight()
                + journal.weight()
                + sides.get(0).weight()
                + sides.get(1).weight();
    }

    @Override
    public void lighten() {
        tcp.flush();
        sides.forEach(MpaSide::lighten);
    }

    @Override
    public void finish(boolean early) {
        tcp.finish();
        sides.forEach(MpaSide::finish);
        if (!isIwarp()) {
            totals.passOver("plain TCP", frames);
            totals.unchecked(Unchecked.Reason.OTHER_TCP, lacksBytes || (!opened && bytes > 0) ? 1 : 0);
            return;
        }
        boolean open = fins < 2 && reset.isEmpty();
        journal.unchecked(Unchecked.Reason.FORGOTTEN, early && open ? 1 : 0);
        journal.unchecked(Unchecked.Reason.NO_STARTUP, sides.stream().anyMatch(MpaSide::lacksStartup) ? 1 : 0);
        int first = sides.get(1).isInitiator() ? 1 : 0;
        String ending = Stream.of(sides.get(0).ending(), sides.get(1).ending(), closing, reset)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
        Journal.tell(
                List.of(journal),
                "iWARP",
                sides.get(first).end,
                sides.get(1 - first).end,
                IntStream.of(first, 1 - first)
                        .mapToObj(side -> sides.get(side).traffic(tcp.resent(side)))
                        .toList(),
                ending.isEmpty() ? "still open when last seen" : ending);
    }

    private boolean isIwarp() {
        return sides.get(0).isIwarp();
    }
}
