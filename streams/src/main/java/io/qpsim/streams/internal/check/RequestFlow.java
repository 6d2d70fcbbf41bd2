package io.qpsim.streams.internal.check;

import io.qpsim.codes.Rule;
import io.qpsim.streams.internal.ib.Header;
import io.qpsim.streams.internal.ib.IbField;
import io.qpsim.streams.internal.ib.IbOpcode;
import io.qpsim.streams.internal.ib.IbPacket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The PSNs of the requests to one QP. It tells new packets from resent ones, and passes the new to {@link MessageOrder}. */
final class RequestFlow {
    private static final int SMALLEST_MTU = 256;

    /** A digest of what a PSN carried. AckReq may differ when it is sent again, and so may the range of a Read. */
    private record Carried(int opcode, int hash) {
        static Carried by(IbPacket packet) {
            boolean read = packet.opcode().kind() == IbOpcode.Kind.READ_REQUEST;
            return new Carried(
                    packet.opcode().number(),
                    read ? 0 : packet.bytes().from(Header.BTH.size()).hashCode());
        }
    }

    private record Reuse(int psn, Findings.Report report) {}

    private final MessageOrder messages = new MessageOrder();
    private final Map<Integer, Carried> carried = new HashMap<>();
    private final List<Reuse> reuses = new ArrayList<>();
    private int expected;
    /** The further PSNs that the latest Read may have taken. That depends on the path MTU, which is not on the wire. */
    private long slack;

    void accept(IbPacket packet, Findings.Report report) {
        int psn = packet.getInt(IbField.PSN);
        int ahead = carried.isEmpty() ? 0 : IbPacket.distance(expected, psn);
        boolean reliable = packet.opcode().service().isReliable();
        if (reliable && ahead < 0) {
            behind(psn, packet, report);
            return;
        }
        if (ahead < 0 || ahead > slack) {
            report.note(
                    reliable ? Rule.rsp(1) : Rule.unr(2),
                    "the PSN is " + psn + " where " + expected + " was next, as after a loss");
            messages.loseTrack();
        }
        carried.put(psn, Carried.by(packet));
        expected = (psn + 1) & IbPacket.PSN_MASK;
        slack = packet.opcode().kind() == IbOpcode.Kind.READ_REQUEST
                ? (packet.get(IbField.DMA_LENGTH) - 1) / SMALLEST_MTU
                : 0;
        messages.accept(packet, report);
    }

    /** A sender that never advances its PSN has made one mistake, so it gets one finding. */
    void finish() {
        if (!reuses.isEmpty()) {
            Reuse first = reuses.get(0);
            first.report.error(
                    Rule.req(1),
                    "PSN " + first.psn + " has carried another request, so a responder takes this one for a duplicate"
                            + " and does not execute it"
                            + (reuses.size() > 1 ? "; the same goes for " + (reuses.size() - 1) + " more" : ""));
        }
    }

    private void behind(int psn, IbPacket packet, Findings.Report report) {
        Carried now = Carried.by(packet);
        Carried before = carried.putIfAbsent(psn, now);
        if (before == null || before.equals(now)) {
            IbOpcode opcode = packet.opcode();
            report.note(
                    Rule.rsp(opcode.isAtomic() ? 6 : opcode.kind() == IbOpcode.Kind.READ_REQUEST ? 5 : 4),
                    "PSN " + psn + " comes again or late, as in the recovery from a loss");
        } else {
            // It was meant as a new packet. Checking it as one shows what would still be wrong with its PSN mended.
            reuses.add(new Reuse(psn, report));
            messages.accept(packet, report);
        }
    }
}
