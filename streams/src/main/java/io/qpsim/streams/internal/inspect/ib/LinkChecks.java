package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.inspect.story.Findings;
import io.qpsim.wire.Bytes;

/** The LRH and the GRH of a native packet. A receiver stops at the first flaw; this names them all. */
public final class LinkChecks {
    private static final int MANAGEMENT_LANE = 15;
    /** Intel's scripts call anything shorter a runt. */
    private static final int SHORTEST_RAW = IbFrame.LRH + 12;

    private LinkChecks() {}

    /** {@code bytes} run from the LRH through the pad. */
    public static void check(Bytes bytes, Findings.Report report) {
        if (bytes.length() < IbFrame.LRH) {
            report.error(Rules.PKT_1_HEADERS, "the packet has " + bytes.length() + " bytes, too few for an LRH");
            return;
        }
        lrh(bytes, report);
        lane(bytes, report);
        boolean raw = IbFrame.isRaw(bytes);
        int shortest = raw ? SHORTEST_RAW : IbFrame.bthOffset(bytes) + Header.BTH.size();
        if (bytes.length() < shortest) {
            report.error(
                    Rules.PKT_1_HEADERS,
                    "the packet has " + bytes.length() + " bytes, and the shortest with its LNH has " + shortest);
        } else if (raw) {
            report.note(
                    Rules.PKT_1_HEADERS, "a raw packet has no BTH, so only a port that takes raw packets receives it");
        } else if (hasGrh(bytes)) {
            grh(bytes.from(IbFrame.LRH), report);
        }
    }

    private static void lrh(Bytes bytes, Findings.Report report) {
        if ((bytes.u8(0) & 0x0F) != 0) {
            report.error(Rules.PKT_5_SILENT_DROP, "the link version is " + (bytes.u8(0) & 0x0F) + ", not 0");
        }
        if (bytes.u16(2) == 0) {
            report.error(Rules.PKT_5_SILENT_DROP, "the DLID is 0, which no port has");
        }
        int claimed = bytes.u16(4) & 0x7FF;
        int words = (bytes.length() + IbFrame.ICRC) / 4;
        // Scripts count a raw packet both with and without a word for the ICRC.
        if (claimed != words && !(IbFrame.isRaw(bytes) && claimed == words - 1)) {
            report.error(
                    Rules.PKT_2_LENGTHS,
                    "PktLen is " + claimed + " words, but the packet has " + words + " with its ICRC");
        }
        if ((bytes.u8(1) & 0x0C) != 0 || (bytes.u8(4) & 0xF8) != 0) {
            report.note(Rules.PKT_1_HEADERS, "reserved bits of the LRH are set; receivers ignore them");
        }
    }

    private static void lane(Bytes bytes, Findings.Report report) {
        int lane = bytes.u8(0) >> 4;
        if (lane == MANAGEMENT_LANE) {
            boolean forQp0 = IbFrame.packetIn(bytes)
                    .filter(packet -> packet.get(IbField.DEST_QP) == 0)
                    .isPresent();
            if (!forQp0 || hasGrh(bytes)) {
                report.error(Rules.PKT_5_SILENT_DROP, "VL 15 carries only packets for QP 0 that have no GRH");
            }
        } else if (lane != 0) {
            report.note(
                    Rules.PKT_5_SILENT_DROP, "the packet is on VL " + lane + ", and a port without that lane drops it");
        }
    }

    /** {@code grh} runs from the GRH through the pad. */
    public static void grh(Bytes grh, Findings.Report report) {
        if (grh.u8(0) >> 4 != IbFrame.GRH_VERSION || grh.u8(6) != IbFrame.GRH_NEXT_HEADER) {
            report.error(
                    Rules.PKT_1_HEADERS,
                    String.format("the GRH has IPVer %d and NxtHdr 0x%02X, not 6 and 0x1B", grh.u8(0) >> 4, grh.u8(6)));
        }
        int following = grh.length() - IbFrame.GRH + IbFrame.ICRC;
        if (grh.u16(4) != following) {
            report.error(
                    Rules.PKT_2_LENGTHS,
                    "PayLen is " + grh.u16(4) + ", but " + following + " bytes follow the GRH, with the ICRC");
        }
    }

    private static boolean hasGrh(Bytes bytes) {
        return IbFrame.bthOffset(bytes) > IbFrame.LRH;
    }
}
