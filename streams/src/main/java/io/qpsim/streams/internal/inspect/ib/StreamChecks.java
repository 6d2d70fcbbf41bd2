package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Service;
import io.qpsim.streams.internal.inspect.story.Findings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What shows only in a script's sequence. It sorts packets into flows: call {@link #accept} for each in turn, then
 * {@link #finish}.
 */
public final class StreamChecks {
    /** The ends are LIDs or IP addresses. */
    public record Direction(long source, long destination) {
        Direction reversed() {
            return new Direction(/* source= */ destination, /* destination= */ source);
        }
    }

    private record Flow(Direction direction, Service service, int destinationQp) {}

    private final Map<Flow, RequestFlow> requests = new LinkedHashMap<>();
    private final Map<Flow, ResponseFlow> responses = new HashMap<>();
    /** No packet names both of its QPs, so a response is matched by PSN with all that its two ports have exchanged. */
    private final Map<Direction, PendingReads> pendingReads = new HashMap<>();

    public void accept(Direction direction, IbPacket packet, Findings.Report report) {
        IbOpcode opcode = packet.opcode();
        if (!packet.isWhole() || opcode.kind() == IbOpcode.Kind.RESERVED || opcode.service() == Service.UD) {
            return;
        }
        Flow flow = new Flow(direction, opcode.service(), packet.getInt(IbField.DEST_QP));
        if (opcode.isRequest()) {
            requests.computeIfAbsent(flow, unused -> new RequestFlow(Source.SCRIPT))
                    .accept(packet, report);
            if (opcode.service().isReliable()) {
                pendingReads
                        .computeIfAbsent(direction, unused -> new PendingReads(Integer.MAX_VALUE))
                        .add(packet, report.packet());
            }
            return;
        }
        PendingReads asked = pendingReads.get(direction.reversed());
        if (asked == null) {
            // Whoever sent it the wrong way meant it to answer these, so it is still held against them.
            asked = pendingReads.get(direction);
            report.error(
                    Rules.REQ_11_STALE_RESPONSE,
                    asked == null
                            ? "the response answers nothing: its destination has sent no request"
                            : "the response travels the same way as the requests, so it answers nothing");
        }
        if (asked != null) {
            responses
                    .computeIfAbsent(flow, unused -> new ResponseFlow(Source.SCRIPT))
                    .accept(packet, asked, report);
        }
    }

    public void finish() {
        requests.values().forEach(RequestFlow::finish);
    }
}
