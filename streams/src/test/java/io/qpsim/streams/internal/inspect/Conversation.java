package io.qpsim.streams.internal.inspect;

import io.qpsim.streams.Captures;
import io.qpsim.streams.internal.codec.iwarp.Framer;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.tcp.TcpSegment;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Makes the frames of one iWARP connection. Side 0 is the initiator. */
final class Conversation {
    final List<Frame> frames = new ArrayList<>();
    private final List<PortAddress> ends;
    /** They wrap soon. */
    private final int[] next = {-700, Integer.MAX_VALUE - 700};

    private final List<Framer> framers;

    Conversation(MpaMode mode, int port) {
        ends = List.of(
                new PortAddress(new Ipv4Address(0x0A000001 + (port >> 16 << 8)), port & 0xFFFF),
                new PortAddress(new Ipv4Address(0x0A000002), 445));
        framers = List.of(new Framer(mode), new Framer(mode));
        segment(0, TcpSegment.SYN, Bytes.EMPTY);
        segment(1, TcpSegment.SYN | TcpSegment.ACK, Bytes.EMPTY);
    }

    /** After a start-up in frames 3 and 4, with an IRD and ORD of 2. */
    static Conversation started(MpaMode mode, int port) {
        Conversation conversation = new Conversation(mode, port);
        MpaFrame.Enhanced depths = new MpaFrame.Enhanced(2, 2, false, Set.of());
        for (int side = 0; side < 2; side++) {
            conversation.send(
                    side, new MpaFrame(side == 1, mode.markers(), mode.crc(), false, 2, depths, Bytes.EMPTY).encode());
        }
        return conversation;
    }

    Bytes framed(int side, Bytes ulpdu) {
        return framers.get(side).frame(ulpdu).bytes();
    }

    void fpdu(int side, Bytes ulpdu) {
        send(side, framed(side, ulpdu));
    }

    void send(int side, Bytes bytes) {
        segment(side, TcpSegment.ACK, bytes);
    }

    void segment(int side, int flags, Bytes bytes) {
        TcpSegment segment = new TcpSegment(
                ends.get(side), ends.get(1 - side), next[side], next[1 - side], flags, 1000, null, bytes);
        next[side] += segment.length();
        frames.add(Captures.frame(1, segment.encode()));
    }
}
