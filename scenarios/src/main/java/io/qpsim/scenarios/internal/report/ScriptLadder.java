package io.qpsim.scenarios.internal.report;

import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Finding;
import io.qpsim.wire.PacketScript;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes the ladder of a packet script. */
public final class ScriptLadder {
    private static final int DLID = 2;
    private static final int SLID = 6;

    private ScriptLadder() {}

    public static Ladder of(PacketScript script) {
        Map<Integer, List<Finding>> findings =
                script.findings().stream().collect(Collectors.groupingBy(Finding::packet));
        Excerpt excerpt = new Excerpt();
        long rows = 0;
        int number = 1;
        for (PacketScript.Entry entry : script.packets()) {
            Item packet = new Item(++rows, number, entry);
            excerpt.add(packet);
            for (Finding finding : findings.getOrDefault(number, List.of())) {
                excerpt.add(new FindingItem(++rows, packet.id(), packet.lane(SLID), "packet " + number, finding));
            }
            number++;
        }
        for (Finding finding : findings.getOrDefault(number, List.of())) {
            excerpt.add(new FindingItem(++rows, 0, "", "at the end", finding));
        }
        return excerpt.finish(List.of());
    }

    private record Item(long id, int number, PacketScript.Entry entry) implements Excerpt.Item {
        @Override
        public long cause() {
            return 0;
        }

        @Override
        public Row.Tone tone() {
            return Row.Tone.PLAIN;
        }

        @Override
        public boolean isPacket() {
            return true;
        }

        @Override
        public Row toRow() {
            Bytes bytes = entry.bytes();
            return new Row(
                    id,
                    0,
                    "line " + entry.line(),
                    Row.Layer.PACKETS,
                    tone(),
                    lane(SLID),
                    lane(DLID),
                    "packet " + number,
                    entry.describe().lines().findFirst().orElseThrow(),
                    "",
                    entry.isOmniPath() ? Dissector.ofUnknown(bytes) : Dissector.ofInfiniband(bytes, true));
        }

        String lane(int lid) {
            if (entry.isOmniPath() || entry.bytes().length() < IbFrame.LRH) {
                return lid == SLID ? "sender" : "receiver";
            }
            return "LID " + entry.bytes().u16(lid);
        }
    }
}
