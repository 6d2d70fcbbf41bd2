package io.qpsim.streams.internal.inspect.script;

import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.wire.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A packet while its script is being read. */
final class Draft {
    private static final int FIRST_VENDOR_OPCODE = 0xC0;

    /** Where each keyword was last used. Headers that were written in hex are never adjusted. */
    private final Map<Keyword, Integer> starts = new EnumMap<>(Keyword.class);

    private Map<ScriptField, Long> control = Map.of();
    private byte[] bytes = new byte[64];
    private int length;
    private final List<Start> lines = new ArrayList<>();

    private record Start(Line line, int offset) {}

    boolean isEmpty() {
        return length == 0;
    }

    /** The packet's line is that of its first header or byte. */
    void continueAt(Line line) {
        if (lines.isEmpty() || lines.get(lines.size() - 1).line.number() != line.number()) {
            lines.add(new Start(line, length));
        }
    }

    void add(int value) {
        grow(1);
        bytes[length - 1] = (byte) value;
    }

    /** The values are written in their order, because fields may overlap. */
    void add(Keyword keyword, Map<ScriptField, Long> values) {
        if (keyword == Keyword.PBC) {
            control = values;
            return;
        }
        int start = length;
        starts.put(keyword, start);
        grow(keyword.size);
        keyword.fields.forEach(field -> field.write(bytes, start, field.initial()));
        values.forEach((field, value) -> field.write(bytes, start, value));
    }

    /** Why the header cannot come next, if it cannot. */
    Optional<String> objectionTo(Keyword keyword) {
        int bth = IbFrame.bthOffset(sofar());
        return switch (keyword) {
            case LRH, LRHR, BYPASS_8, BYPASS_10, BYPASS_16 ->
                unlessAt(0, keyword, "end the packet before it with a '.'");
            case GRH -> unlessAt(IbFrame.LRH, keyword, "put it right after LRH(LNH=3)");
            case BTH ->
                isRaw()
                        ? Optional.empty()
                        : unlessAt(bth, keyword, "put it right after the LRH, or after LRH(LNH=3) and a GRH");
            case DETH, KDETH ->
                isRaw() ? Optional.empty() : unlessAt(bth + Header.BTH.size(), keyword, "put it right after the BTH");
            case MAD, PBC -> Optional.empty();
        };
    }

    /** At a '.'. The {@code modifiers} are in upper case. */
    ScriptPacket finish(String modifiers) {
        if (isPlainHex() && modifiers.isEmpty()) {
            // With a '.', this only refuses what is not one packet.
            HexLines.arePackets(parts(), sofar(), true);
        }
        return build(modifiers);
    }

    /** At the end of the file, where plain hex may be a packet on each line. */
    List<ScriptPacket> finishAll() {
        if (!isPlainHex() || !HexLines.arePackets(parts(), sofar(), false)) {
            return List.of(build(""));
        }
        return parts().stream()
                .map(part -> {
                    Draft own = new Draft();
                    own.continueAt(part.line());
                    own.bytes = part.bytes().toArray();
                    own.length = own.bytes.length;
                    return own.build("");
                })
                .toList();
    }

    private boolean isPlainHex() {
        return starts.isEmpty() && control.isEmpty();
    }

    private List<HexLines.Part> parts() {
        List<HexLines.Part> parts = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            int start = lines.get(i).offset;
            int end = i + 1 < lines.size() ? lines.get(i + 1).offset : length;
            if (end > start) {
                parts.add(new HexLines.Part(lines.get(i).line, sofar().slice(start, end - start)));
            }
        }
        return parts;
    }

    private ScriptPacket build(String modifiers) {
        int pad = -length & 3;
        grow(pad);
        fillIn(Keyword.BTH, "PadCnt", pad);
        boolean bypass = modifiers.contains("Y");
        if (bypass && !modifiers.contains("P")) {
            grow(-length & 7);
        }
        fillIn(Keyword.LRH, "Len", (length + IbFrame.ICRC) / 4);
        fillIn(Keyword.LRHR, "Len", length / 4);
        starts.keySet().stream()
                .filter(Keyword::isBypass)
                .forEach(keyword -> fillIn(keyword, "Length", (length + 7) / 8));
        // Intel's program does this, and the bytes must be the same as its.
        if (!modifiers.isEmpty() && !bypass && isRaw()) {
            length -= IbFrame.ICRC;
        }
        return new ScriptPacket(
                Bytes.wrap(sofar().toArray()),
                lines.get(0).line.number(),
                control("PbcTestBadIcrc", modifiers.contains("I")),
                control("PbcTestEbp", modifiers.contains("B")),
                omniPathFormat(control("PbcPacketBypass", bypass)));
    }

    private Optional<String> omniPathFormat(boolean bypass) {
        Optional<String> named = starts.keySet().stream()
                .filter(keyword -> keyword.isBypass() || keyword == Keyword.KDETH)
                .map(keyword -> keyword.word)
                .findFirst();
        Bytes packet = sofar();
        int bth = IbFrame.bthOffset(packet);
        // The default QP number has the prefix too, so it takes a vendor's opcode as well.
        boolean kdethInHex = !isRaw()
                && length >= bth + Header.BTH.size()
                && packet.u8(bth) >= FIRST_VENDOR_OPCODE
                && packet.u8(bth + 5) == Keyword.KDETH_PREFIX;
        return named.or(() -> Optional.ofNullable(bypass ? "bypass" : kdethInHex ? Keyword.KDETH.word : null));
    }

    /** A PBC has the last word on the bits that it names. */
    private boolean control(String name, boolean byModifier) {
        Long value = control.get(Keyword.PBC.field(name).orElseThrow());
        return value == null ? byModifier : value != 0;
    }

    private void fillIn(Keyword keyword, String name, int value) {
        Integer start = starts.get(keyword);
        ScriptField field = keyword.field(name).orElseThrow();
        if (start != null && field.read(bytes, start) == 0) {
            field.write(bytes, start, value);
        }
    }

    private Optional<String> unlessAt(int offset, Keyword keyword, String remedy) {
        return length == offset
                ? Optional.empty()
                : Optional.of(keyword.word + " must start at byte " + offset + ", not " + length + "; " + remedy);
    }

    private boolean isRaw() {
        return IbFrame.isRaw(sofar());
    }

    private Bytes sofar() {
        return Bytes.wrap(bytes).slice(0, length);
    }

    private void grow(int zeros) {
        length += zeros;
        if (length > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * length);
        }
    }
}
