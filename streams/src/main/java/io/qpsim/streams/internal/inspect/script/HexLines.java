package io.qpsim.streams.internal.inspect.script;

import io.qpsim.config.SettingException;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbOpcode;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.HeaderChecks;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.wire.Bytes;
import java.util.List;

/**
 * Lines of nothing but hex, with no '.' between them. To {@code hfi1_pkt_send} they are one packet, but {@code inspect
 * --hex} prints a packet on each. The lengths in their headers say which is meant.
 */
final class HexLines {
    private static final MpaMode PLAIN = new MpaMode(false, false);
    /** The limited member of the default partition. As a raw packet's DLID, this and all above are unheard of. */
    private static final int LOWEST_USUAL_P_KEY = 0x7FFF;

    record Part(Line line, Bytes bytes) {}

    private HexLines() {}

    /**
     * Whether each line is a packet, or else all are one.
     *
     * @param ended whether a '.' follows the last
     * @throws SettingException if that is not clear, or if the lines are packets that a script cannot hold
     */
    static boolean arePackets(List<Part> parts, Bytes joined, boolean ended) {
        Part first = parts.get(0);
        long whole = parts.stream()
                .filter(part -> fitsItsLrh(part.bytes) || opensWithBth(part.bytes) || isFpdu(part.bytes))
                .count();
        boolean eachIsWhole = whole == parts.size();
        if (!fitsItsLrh(first.bytes) && eachIsWhole) {
            throw first.line.mistake(
                    0,
                    isFpdu(first.bytes)
                            ? "this is an iWARP FPDU, and a script holds only InfiniBand packets; send FPDUs with 'emit'"
                            : "this packet starts with its BTH, as --hex prints RoCE; put a line 'LRH' before each"
                                    + " packet, and a line '.' after it");
        }
        if (parts.size() == 1 || fitsItsLrh(joined.concat(Bytes.wrap(new byte[-joined.length() & 3])))) {
            return false;
        }
        if (!ended && parts.stream().allMatch(part -> fitsItsLrh(part.bytes))) {
            return true;
        }
        if (whole > 1 || (!ended && parts.stream().anyMatch(part -> part.bytes.length() >= IbFrame.LRH))) {
            throw first.line.mistake(
                    0,
                    "these " + parts.size() + " lines of hex may be one packet or several; start each packet with its"
                            + " LRH, and end it with a '.'");
        }
        return false;
    }

    /** Scripts count a raw packet both with and without a word for the ICRC. */
    private static boolean fitsItsLrh(Bytes bytes) {
        if (bytes.length() < IbFrame.LRH) {
            return false;
        }
        int claimed = 4 * (bytes.u16(4) & 0x7FF);
        return claimed == bytes.length() + IbFrame.ICRC || (IbFrame.isRaw(bytes) && claimed == bytes.length());
    }

    private static boolean opensWithBth(Bytes bytes) {
        IbPacket packet = new IbPacket(bytes);
        return bytes.length() >= Header.BTH.size()
                && packet.opcode().kind() != IbOpcode.Kind.RESERVED
                && packet.isWhole()
                && !packet.isSet(IbField.TVER)
                && packet.get(IbField.P_KEY) >= LOWEST_USUAL_P_KEY;
    }

    private static boolean isFpdu(Bytes bytes) {
        return bytes.length() > DdpSegment.TAGGED_HEADER
                && PLAIN.size(bytes.u16(0), 0) == bytes.length()
                && HeaderChecks.check(new DdpSegment(PLAIN.ulpduOf(bytes, 0)), true) == null;
    }
}
