package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Icrc;
import io.qpsim.streams.internal.codec.ib.Service;
import io.qpsim.streams.internal.codec.ib.Vcrc;
import io.qpsim.streams.internal.codec.net.Ipv4Header;
import io.qpsim.streams.internal.codec.net.UdpHeader;
import io.qpsim.streams.internal.inspect.capture.Address;
import io.qpsim.streams.internal.inspect.capture.Carried;
import io.qpsim.streams.internal.inspect.capture.Stamp;
import io.qpsim.streams.internal.inspect.story.Connections;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.streams.internal.inspect.story.Sighting;
import io.qpsim.streams.internal.inspect.story.Totals;
import io.qpsim.streams.internal.inspect.story.Unchecked;
import io.qpsim.wire.Bytes;
import org.jspecify.annotations.Nullable;

/** Checks what the link would check of InfiniBand and RoCE packets, and sorts them into flows. */
public final class IbTraffic {
    /** From the BTH through the last field that is read of a CM message, the path MTU of a REQ. */
    private static final int CM_FIELDS = 96;

    private final Connections connections;
    private final Totals totals;
    private final FlowMatcher matcher;
    private final CmExchanges cm;

    public IbTraffic(Connections connections, Totals totals) {
        this.connections = connections;
        this.totals = totals;
        matcher = new FlowMatcher(connections);
        cm = new CmExchanges(connections, totals);
    }

    public void accept(Stamp stamp, Carried.Ib carried) {
        Bytes seen = carried.bytes();
        boolean isNative = carried.link() == Carried.Link.INFINIBAND;
        Bytes bytes = carried.missing() == 0 ? seen : seen.concat(Bytes.wrap(new byte[carried.missing()]));
        int end = Math.max(0, bytes.length() - IbFrame.ICRC - (isNative ? IbFrame.VCRC : 0));
        int shownEnd = Math.min(end, seen.length());
        Bytes shown = seen.slice(0, shownEnd).from(isNative ? 0 : Math.min(shownEnd, carried.bth()));
        if ((isNative && IbFrame.isRaw(bytes)) || shownEnd < carried.bth() + Header.BTH.size()) {
            acceptWithoutBth(stamp, carried, bytes.slice(0, end), shown);
            return;
        }
        IbPacket packet = new IbPacket(bytes.slice(carried.bth(), end - carried.bth()));
        IbFrame.Unsound flaw = flawOf(carried, bytes, end);
        CmMessage message = flaw == null && shownEnd - carried.bth() >= CM_FIELDS
                ? CmMessage.in(packet).orElse(null)
                : null;
        QpFlow connection = message == null ? null : cm.accept(stamp.frame(), carried, message);
        End to = End.qp(carried.destination(), packet.getInt(IbField.DEST_QP));
        QpFlow flow = connection == null ? flowTo(to, stamp, carried) : connection;
        Findings.Report report = flow.journal.on(stamp.frame());
        boolean legible =
                shownEnd == end || shownEnd >= carried.bth() + packet.opcode().headerLength();
        if (flaw != null) {
            report.error(
                    flaw.rule(), flaw.problem() + " (" + packet.opcode() + ", PSN " + packet.get(IbField.PSN) + ")");
            flow.countUnread();
        } else if (!legible) {
            flow.journal.unchecked(Unchecked.Reason.HEADERS, 1);
            flow.countUnread();
        } else {
            flow.journal.unchecked(Unchecked.Reason.SNAPPED, carried.missing() > 0 ? 1 : 0);
            flow.journal.unchecked(Unchecked.Reason.UNDECODED, packet.opcode().service() == Service.RD ? 1 : 0);
            checkRoute(carried, bytes.slice(0, end), report);
            if (connection == null && message != null) {
                flow.journal.event(stamp.frame(), carried.source() + " sends " + CmExchanges.describe(message));
            }
            if (message != null && message.kind() == CmMessage.Kind.SIDR_REP) {
                pairWithAsker(flow, carried);
            }
            if (connection == null) {
                matcher.accept(flow, packet);
                flow.accept(packet, report);
            } else {
                PacketChecks.check(packet, report);
            }
        }
        End from = packet.has(IbField.SRC_QP) && legible
                ? End.qp(carried.source(), packet.getInt(IbField.SRC_QP))
                : flow.source();
        totals.packet(
                new Sighting(stamp, from, to, shown, legible ? new Sighting.Transport(packet) : new Sighting.Opaque()));
        connections.weigh(flow);
    }

    private void acceptWithoutBth(Stamp stamp, Carried.Ib carried, Bytes withoutCrcs, Bytes shown) {
        QpFlow flow = flowTo(End.someQp(carried.destination()), stamp, carried);
        Findings.Report report = flow.journal.on(stamp.frame());
        if (carried.missing() > 0) {
            flow.journal.unchecked(Unchecked.Reason.HEADERS, 1);
        } else if (carried.link() == Carried.Link.INFINIBAND) {
            LinkChecks.check(withoutCrcs, report);
            flow.journal.unchecked(Unchecked.Reason.UNDECODED, IbFrame.isRaw(withoutCrcs) ? 1 : 0);
        } else {
            report.error(Rules.PKT_1_HEADERS, "the packet is too short for a BTH and an ICRC");
        }
        flow.countUnread();
        totals.packet(new Sighting(stamp, flow.source(), flow.key.to(), shown, new Sighting.Opaque()));
        connections.weigh(flow);
    }

    /** A resolution has no QP of its own, so its story is that of the two connection managers. */
    private void pairWithAsker(QpFlow answers, Carried.Ib carried) {
        Connections.Key questions = QpFlow.keyOf(carried.destination(), End.qp(carried.source(), CmMessage.QP));
        if (!answers.isPaired() && connections.get(questions) instanceof QpFlow asker && !asker.isPaired()) {
            answers.pairWith(asker);
        }
    }

    private QpFlow flowTo(End to, Stamp stamp, Carried.Ib carried) {
        Connections.Key key = QpFlow.keyOf(carried.source(), to);
        QpFlow flow = (QpFlow) connections.get(key);
        if (flow == null) {
            flow = new QpFlow(key, stamp.frame(), carried.link(), connections, totals);
            connections.add(flow);
        }
        return flow;
    }

    /** Why a port would drop the packet unread. Its ICRC is at {@code end}. */
    private static IbFrame.@Nullable Unsound flawOf(Carried.Ib carried, Bytes bytes, int end) {
        boolean isNative = carried.link() == Carried.Link.INFINIBAND;
        boolean udp = carried.link() == Carried.Link.ROCE_V2;
        int bth = carried.bth();
        if (carried.missing() == 0) {
            Bytes covered = bytes.slice(0, end);
            if (bytes.i32(end) != (isNative ? Icrc.ofNative(covered, bth) : Icrc.ofRoce(covered, bth, udp))) {
                return new IbFrame.Unsound(Rules.PKT_4_ICRC, "the ICRC is wrong");
            }
            if (isNative && !Vcrc.holds(bytes)) {
                return new IbFrame.Unsound(Rules.PKT_5_SILENT_DROP, "the VCRC is wrong");
            }
        }
        if (udp
                && new UdpHeader(bytes.from(bth - UdpHeader.SIZE)).totalLength()
                        != bytes.length() - bth + UdpHeader.SIZE) {
            return new IbFrame.Unsound(Rules.PKT_2_LENGTHS, "the UDP length disagrees with the IP length");
        }
        return (end - bth) % 4 == 0
                ? null
                : new IbFrame.Unsound(Rules.PKT_2_LENGTHS, "the packet is not padded to a multiple of 4 bytes");
    }

    private static void checkRoute(Carried.Ib carried, Bytes withoutCrcs, Findings.Report report) {
        if (carried.link() == Carried.Link.INFINIBAND) {
            LinkChecks.check(withoutCrcs, report);
        } else if (carried.link() == Carried.Link.ROCE_V1) {
            LinkChecks.grh(withoutCrcs, report);
        } else if (carried.source().kind() == Address.Kind.IPV4) {
            // The ICRC leaves this field out. Offload leaves it 0, and tools that rewrite captures leave it stale.
            Ipv4Header ip = new Ipv4Header(withoutCrcs);
            if (ip.checksum() != 0 && !ip.checksumHolds()) {
                report.note(
                        Rules.PKT_5_SILENT_DROP,
                        "the IP checksum is wrong: if it was so on the wire, the receiver dropped the packet");
            }
        }
    }
}
