package io.qpsim.streams.internal.inspect.script;

import static io.qpsim.streams.internal.inspect.script.ScriptField.big;
import static io.qpsim.streams.internal.inspect.script.ScriptField.little;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The headers that a script can name, with their fields and defaults. LRHR comes before LRH, which would also match it.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
enum Keyword {
    LRHR("LRHR", 8, lrh(0)),
    LRH("LRH", 8, lrh(2)),
    GRH(
            "GRH",
            40,
            List.of(
                    big("IPVer", 0, 4),
                    big("TClass", 4, 8),
                    big("FlowLabel", 12, 20),
                    big("PayLen", 32, 16),
                    big("NxtHdr", 48, 8),
                    big("HopLimit", 56, 8),
                    // A value has 64 bits, so only the low half of a GID can be set.
                    big("SGID", 128, 64),
                    big("DGID", 256, 64))),
    BTH(
            "BTH",
            12,
            List.of(
                    big("OpCode", 0, 8).initially(0x64),
                    big("SE", 8, 1),
                    big("M", 9, 1),
                    big("PadCnt", 10, 2),
                    big("TVer", 12, 4),
                    big("P_Key", 16, 16).initially(0x8001),
                    big("Resv1", 32, 8),
                    big("DestQP", 40, 24).initially(Keyword.KDETH_PREFIX << 16 | 0xFFFF),
                    big("A", 64, 1),
                    big("Resv2", 65, 7),
                    big("PSN", 72, 24),
                    big("PSN31", 65, 31))),
    DETH("DETH", 8, List.of(big("Q_key", 0, 32), big("Resv1", 32, 8), big("Src_QP", 40, 24))),
    KDETH(
            "KDETH",
            8,
            List.of(
                    little("OFFSET", 0, 15),
                    little("OM", 15, 1),
                    little("TID", 16, 10).initially(0x3FF),
                    little("TIDCtrl", 26, 2),
                    little("Intr", 28, 1),
                    little("SH", 29, 1),
                    little("KVer", 30, 2).initially(1),
                    little("J_KEY", 32, 16),
                    big("HCRC", 48, 16))),
    MAD(
            "MAD",
            24,
            List.of(
                    big("BaseVersion", 0, 8).initially(1),
                    big("MgmtClass", 8, 8),
                    big("ClassVersion", 16, 8).initially(1),
                    big("R", 24, 1),
                    big("Method", 25, 7),
                    big("Status", 32, 16),
                    big("ClassSpecific", 48, 16),
                    big("TransactionID", 64, 64),
                    big("AttributeID", 128, 16),
                    big("Reserved", 144, 16),
                    big("AttributeModifier", 160, 32))),
    BYPASS_8("Bypass8", 8, bypass(0, little("Length", 20, 7), little("L4", 27, 4))),
    BYPASS_10(
            "Bypass10",
            10,
            bypass(1, little("Length", 20, 11), little("L4", 64, 4), little("PKey", 68, 4), little("Entropy", 72, 8))),
    BYPASS_16(
            "Bypass16",
            16,
            bypass(
                    2,
                    little("Length", 20, 11),
                    little("L4", 64, 8),
                    little("SLID2", 72, 4),
                    little("DLID2", 76, 4),
                    little("PKey", 80, 16),
                    little("Entropy", 96, 16),
                    little("Age", 112, 8),
                    little("R", 120, 8))),
    /** The word that tells the adapter how to send the packet. It adds no bytes. */
    PBC(
            "PBC",
            0,
            List.of(
                    little("PbcLengthDWs", 0, 12),
                    little("PbcVL", 12, 4),
                    little("Resv1", 16, 6),
                    little("PbcFecn", 22, 1),
                    little("PbcTestBadIcrc", 23, 1),
                    little("PbcInsertBypassIcrc", 24, 1),
                    little("PbcCreditReturn", 25, 1),
                    little("PbcInsertHcrc", 26, 2),
                    little("PbcPacketBypass", 28, 1),
                    little("PbcTestEbp", 29, 1),
                    little("PbcDcInfo", 30, 1),
                    little("PbcIntr", 31, 1),
                    little("PbcStaticRateControl", 32, 16),
                    little("Resv2", 48, 16)));

    /** The top byte of the QP numbers whose packets have a KDETH. */
    static final int KDETH_PREFIX = 0x80;

    private static final int SLID = 1;
    private static final int DLID = 2;

    final String word;
    final int size;
    final List<ScriptField> fields;

    Keyword(String word, int size, List<ScriptField> fields) {
        this.word = word;
        this.size = size;
        this.fields = fields;
    }

    Optional<ScriptField> field(String name) {
        return fields.stream().filter(field -> field.name().equals(name)).findFirst();
    }

    boolean isLrh() {
        return this == LRH || this == LRHR;
    }

    boolean isBypass() {
        return this == BYPASS_8 || this == BYPASS_10 || this == BYPASS_16;
    }

    private static List<ScriptField> lrh(int next) {
        return List.of(
                big("VL", 0, 4),
                big("LVer", 4, 4),
                big("SL", 8, 4),
                big("Rsvd1", 12, 2),
                big("LNH", 14, 2).initially(next),
                big("DLID", 16, 16).initially(DLID),
                big("Rsvd2", 32, 4),
                big("Len", 36, 12),
                big("SLID", 48, 16).initially(SLID));
    }

    private static List<ScriptField> bypass(int format, ScriptField... own) {
        Stream<ScriptField> common = Stream.of(
                little("SLID", 0, 20).initially(SLID),
                little("B", 31, 1),
                little("DLID", 32, 20).initially(DLID),
                little("SC", 52, 5),
                little("RC", 57, 3),
                little("F", 60, 1),
                little("L2", 61, 2).initially(format));
        return Stream.concat(common, Stream.of(own)).toList();
    }
}
