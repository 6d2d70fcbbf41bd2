package io.qpsim.streams.internal.inspect.script;

import static java.util.stream.Collectors.joining;

import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PacketScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A finished packet. It is described from its bytes, as a receiver would see it, whichever way the script wrote them.
 */
record ScriptPacket(Bytes bytes, int line, boolean badIcrc, boolean endsBad, Optional<String> omniPathFormat)
        implements PacketScript.Entry {
    @Override
    public boolean isOmniPath() {
        return omniPathFormat.isPresent();
    }

    @Override
    public String describe() {
        List<String> lines = new ArrayList<>();
        lines.add(name() + ", " + bytes.length() + " bytes" + (badIcrc ? ", with a wrong ICRC" : "")
                + (endsBad ? ", marked as bad" : ""));
        if (!isOmniPath() && bytes.length() >= IbFrame.LRH) {
            lines.add(row("LRH", fields(Keyword.LRH, bytes)));
            if (IbFrame.bthOffset(bytes) > IbFrame.LRH && bytes.length() >= IbFrame.LRH + IbFrame.GRH) {
                lines.add(row("GRH", fields(Keyword.GRH, bytes.from(IbFrame.LRH))));
            }
            IbFrame.packetIn(bytes).ifPresent(packet -> lines.addAll(transport(packet)));
        }
        return String.join("\n", lines);
    }

    private String name() {
        return omniPathFormat
                .map(format -> "Omni-Path " + format + " packet (not decoded)")
                .or(() -> IbFrame.packetIn(bytes).map(packet -> packet.opcode().toString()))
                .orElse(IbFrame.isRaw(bytes) ? "raw packet" : "packet without a BTH");
    }

    private static List<String> transport(IbPacket packet) {
        List<String> lines = new ArrayList<>();
        for (Header header : Header.values()) {
            String fields = Stream.of(IbField.values())
                    .filter(field -> field.header() == header && packet.has(field))
                    .map(field -> field.name().toLowerCase(Locale.ROOT) + "=" + number(packet.get(field)))
                    .collect(joining(" "));
            if (!fields.isEmpty()) {
                lines.add(row(header.toString(), fields));
            }
        }
        if (packet.isWhole() && packet.payloadLength() > 0) {
            boolean management = packet.has(IbField.Q_KEY) && packet.get(IbField.DEST_QP) <= 1;
            if (management && packet.payloadLength() >= Keyword.MAD.size) {
                lines.add(row("MAD", fields(Keyword.MAD, packet.payload())));
            }
            lines.add(row("payload", packet.payload().toString()));
        }
        return lines;
    }

    private static String fields(Keyword keyword, Bytes from) {
        byte[] header = from.slice(0, keyword.size).toArray();
        return keyword.fields.stream()
                .map(field -> field.name() + "="
                        + (field.name().endsWith("GID")
                                ? "0x" + from.slice(field.first() / 8 - 8, 16).toHex()
                                : number(field.read(header, 0))))
                .collect(joining(" "));
    }

    private static String number(long value) {
        return (Long.compareUnsigned(value, 10) < 0 ? "" : "0x") + Long.toHexString(value);
    }

    private static String row(String header, String fields) {
        return String.format("  %-12s %s", header, fields);
    }
}
