package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.Service;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PacketScript;
import java.util.List;

/** Puts a script's packets through every check. */
public final class ScriptChecks {
    private ScriptChecks() {}

    public static void check(List<PacketScript.Entry> packets, Findings findings) {
        StreamChecks stream = new StreamChecks();
        for (int i = 0; i < packets.size(); i++) {
            if (!packets.get(i).isOmniPath()) {
                check(packets.get(i), stream, findings.on(i + 1));
            }
        }
        stream.finish();
        skip(
                "Omni-Path packets, which are not decoded",
                packets.stream().filter(PacketScript.Entry::isOmniPath).count(),
                findings);
        skip(
                "what follows the first headers of raw and Reliable Datagram packets",
                packets.stream().filter(ScriptChecks::isUndecoded).count(),
                findings);
    }

    private static boolean isUndecoded(PacketScript.Entry entry) {
        return !entry.isOmniPath()
                && (IbFrame.isRaw(entry.bytes())
                        || IbFrame.packetIn(entry.bytes())
                                .filter(packet -> packet.opcode().service() == Service.RD)
                                .isPresent());
    }

    private static void skip(String what, long packets, Findings findings) {
        if (packets > 0) {
            findings.skip(what + " (" + packets + (packets == 1 ? " packet)" : " packets)"));
        }
    }

    private static void check(PacketScript.Entry entry, StreamChecks stream, Findings.Report report) {
        Bytes bytes = entry.bytes();
        if (entry.badIcrc()) {
            report.error(Rules.PKT_4_ICRC, "the ICRC is wrong, as the script asks");
        }
        if (entry.endsBad()) {
            report.error(Rules.PKT_5_SILENT_DROP, "the packet ends with the mark of a bad packet, as the script asks");
        }
        LinkChecks.check(bytes, report);
        IbFrame.packetIn(bytes).ifPresent(packet -> {
            PacketChecks.check(packet, report);
            // What the link drops never reaches a QP, so it is right to send it again.
            if (!entry.endsBad()
                    && IbFrame.decodeNative(IbFrame.sealNative(bytes, entry.badIcrc())) instanceof IbFrame.Sound) {
                stream.accept(new StreamChecks.Direction(bytes.u16(6), bytes.u16(2)), packet, report);
            }
        });
    }
}
