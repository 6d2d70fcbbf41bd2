package io.qpsim.scenarios.internal.report;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.cpl.CplCodec;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.Header;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbFrame;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.IpCmHeader;
import io.qpsim.streams.internal.codec.ib.Route;
import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.FieldMap;
import io.qpsim.streams.internal.codec.iwarp.Fpdu;
import io.qpsim.streams.internal.codec.iwarp.MpaFrame;
import io.qpsim.streams.internal.codec.iwarp.MpaMode;
import io.qpsim.streams.internal.codec.net.Ethernet;
import io.qpsim.streams.internal.codec.net.Ipv4Header;
import io.qpsim.streams.internal.codec.net.TcpHeader;
import io.qpsim.streams.internal.codec.net.UdpHeader;
import io.qpsim.streams.internal.inspect.capture.Address;
import io.qpsim.streams.internal.inspect.capture.Carried;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.streams.internal.inspect.capture.Layers;
import io.qpsim.streams.internal.inspect.capture.Tunnel;
import io.qpsim.streams.internal.model.BitField;
import io.qpsim.streams.internal.model.DescribedPacket;
import io.qpsim.streams.internal.network.WirePacket;
import io.qpsim.verbs.CplMessage;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Packet;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names the headers in some bytes, and their fields. Any bytes will do: what does not fit is left unnamed. */
final class Dissector {
    private static final int LINKTYPE_ETHERNET = 1;
    private static final int MAD = 24;
    private static final int MPA_LENGTH = 2;
    private static final List<String> TCP_FLAGS = List.of("FIN", "SYN", "RST", "PSH", "ACK", "URG", "ECE", "CWR");
    private static final Map<String, List<String>> CPL_FIELDS = CplMessage.catalog();

    private final Bytes bytes;
    private final List<Dissection.Section> sections = new ArrayList<>();
    private Dissection.Section section = new Dissection.Section("", 0, 0, new LinkedHashMap<>());

    private Dissector(Bytes bytes) {
        this.bytes = bytes;
    }

    /** The fields are read from the frame, and so show what a fault did to the packet. */
    static Dissection ofFrame(Bytes frame, Packet packet, boolean isNative) {
        Dissector dissector = new Dissector(frame);
        if (isNative && !(packet instanceof WirePacket wire && wire.isOutOfBand())) {
            int end = Math.max(0, frame.length() - IbFrame.ICRC - IbFrame.VCRC);
            dissector.fromLrh(end);
            dissector.trailer("ICRC", end, IbFrame.ICRC);
            dissector.trailer("VCRC", end + IbFrame.ICRC, IbFrame.VCRC);
        } else {
            dissector.ethernet(packet);
        }
        return dissector.done();
    }

    /** A packet without its CRCs. */
    static Dissection ofInfiniband(Bytes packet, boolean hasLrh) {
        Dissector dissector = new Dissector(packet);
        if (hasLrh) {
            dissector.fromLrh(packet.length());
        } else {
            dissector.transport(0, packet.length());
        }
        return dissector.done();
    }

    static Dissection ofFpdu(Bytes fpdu, DdpSegment segment) {
        Dissector dissector = new Dissector(fpdu);
        dissector.fpdu(0, fpdu.length(), segment);
        return dissector.done();
    }

    static Dissection ofStartup(Bytes frame) {
        Dissector dissector = new Dissector(frame);
        dissector.startup(0, frame.length());
        return dissector.done();
    }

    static Dissection ofCpl(CplMessage message) {
        Dissector dissector = new Dissector(message.encode());
        dissector.section(message.name(), 0, dissector.bytes.length());
        for (String name : CPL_FIELDS.getOrDefault(message.name(), List.of())) {
            Optional<BitField> place = message instanceof Cpl cpl ? CplCodec.placeOf(cpl, name) : Optional.empty();
            message.field(name)
                    .ifPresent(value -> dissector.number(
                            name,
                            place.map(BitField::offset).orElse(0),
                            place.map(BitField::size).orElse(dissector.bytes.length()),
                            value));
        }
        return dissector.done();
    }

    /**
     * Puts a section for each tunnel first. They have no bytes, because a capture's packet is shown without its frame.
     */
    static Dissection inside(List<Tunnel> tunnels, Dissection packet) {
        Dissector dissector = new Dissector(Bytes.EMPTY);
        dissector.tunnels(tunnels, 0);
        dissector.sections.addAll(packet.sections());
        return new Dissection(packet.bytes(), dissector.sections);
    }

    static Dissection ofUnknown(Bytes bytes) {
        return new Dissector(bytes).done();
    }

    private Dissection done() {
        return new Dissection(Clip.of(bytes), sections);
    }

    private void ethernet(Packet packet) {
        if (!section("Ethernet", 0, Ethernet.HEADER)) {
            return;
        }
        put("destination", 0, 6, mac(0));
        put("source", 6, 6, mac(6));
        Carried carried = Layers.of(new Frame(0, 0, LINKTYPE_ETHERNET, bytes, 0));
        if (carried instanceof Carried.Tcp tcp) {
            network("IP", tcp, tcp.offset(), tcp.ipLength());
            tcp(tcp, packet);
        } else if (carried instanceof Carried.Pause pause) {
            section("PFC", Ethernet.HEADER, bytes.length() - Ethernet.HEADER);
            whole("quanta", Integer.toString(pause.quanta()));
        } else if (carried instanceof Carried.Ib ib) {
            boolean routed = ib.link() == Carried.Link.ROCE_V2;
            network(routed ? "IP" : "GRH", ib, ib.offset(), ib.bth() - (routed ? UdpHeader.SIZE : 0));
            if (ib.source().kind() == Address.Kind.IPV6) {
                routing(Route.Grh.at(ib.bytes(), 0));
            } else {
                number("tos", 1, 1, new Ipv4Header(ib.bytes()).tos());
            }
            int bth = ib.offset() + ib.bth();
            if (routed && section("UDP", bth - UdpHeader.SIZE, UdpHeader.SIZE)) {
                UdpHeader udp = new UdpHeader(bytes.from(bth - UdpHeader.SIZE));
                put("ports", 0, 4, udp.sourcePort() + " to " + udp.destinationPort());
            }
            int end = Math.max(bth, ib.offset() + ib.bytes().length() - IbFrame.ICRC);
            transport(bth, end);
            trailer("ICRC", end, IbFrame.ICRC);
        }
    }

    private void tunnels(List<Tunnel> tunnels, int at) {
        for (Tunnel tunnel : tunnels) {
            section(tunnel.kind().toString(), at, 0);
            if (tunnel.ends() != null) {
                whole("source", tunnel.ends().source().toString());
                whole("destination", tunnel.ends().destination().toString());
            }
            if (tunnel.id() != Tunnel.NO_ID) {
                whole(tunnel.kind().idName().toLowerCase(Locale.ROOT), Long.toString(tunnel.id()));
            }
        }
    }

    private void network(String name, Carried.Addressed carried, int start, int length) {
        tunnels(carried.tunnels(), Ethernet.HEADER);
        section(name, start, length);
        boolean isIpv6 = carried.source().kind() == Address.Kind.IPV6 || name.equals("GRH");
        put("source", isIpv6 ? 8 : 12, isIpv6 ? 16 : 4, carried.source().toString());
        put(
                "destination",
                isIpv6 ? 24 : 16,
                isIpv6 ? 16 : 4,
                carried.destination().toString());
    }

    private void tcp(Carried.Tcp tcp, Packet packet) {
        TcpHeader header = tcp.header();
        int start = tcp.offset() + tcp.ipLength() + header.length();
        section("TCP", start - header.length(), header.length());
        put("ports", 0, 4, header.sourcePort() + " to " + header.destinationPort());
        put(
                "flags",
                13,
                1,
                IntStream.range(0, TCP_FLAGS.size())
                        .filter(bit -> tcp.has(1 << bit))
                        .mapToObj(TCP_FLAGS::get)
                        .collect(Collectors.joining(" ")));
        put("seq", 4, 4, Integer.toUnsignedString(header.seq()));
        put("ack", 8, 4, Integer.toUnsignedString(header.ack()));
        put("window", 14, 2, Integer.toString(header.window()));
        int end = start + tcp.payload().length();
        if (packet instanceof DescribedPacket described && described.content() instanceof Fpdu fpdu) {
            fpdu(start, end, asCarried(fpdu, tcp.payload()));
        } else if (packet.op().isStartupFrame()) {
            startup(start, end);
        } else {
            payload("TCP data", start, end);
        }
    }

    /** A raw host may cut an FPDU into pieces or lie about its length; then only its own segment can be read. */
    private static DdpSegment asCarried(Fpdu sent, Bytes carried) {
        MpaMode mode = sent.mode();
        int at = mode.lengthOffset(sent.position());
        boolean whole =
                carried.length() >= at + MPA_LENGTH && mode.size(carried.u16(at), sent.position()) == carried.length();
        return whole ? new DdpSegment(mode.ulpduOf(carried, sent.position())) : sent.segment();
    }

    private void fpdu(int start, int end, DdpSegment segment) {
        FieldMap map = FieldMap.of(segment);
        if (end - start != new MpaMode(true, false).size(segment.length(), 0)) {
            section("FPDU, in part or with markers", start, end - start);
            whole("ulpdu_length", Integer.toString(segment.length()));
            segmentFields(segment, map);
            // Markers and cuts have moved the fields from their places.
            section.fields().replaceAll((name, value) -> new Dissection.Value(value.text(), start, end - start));
            return;
        }
        section("MPA", start, MPA_LENGTH);
        whole("ulpdu_length", Integer.toString(bytes.u16(start)));
        int ddp = start + MPA_LENGTH;
        // What follows the DDP header of a request or a Terminate is RDMAP's own header, and no user's data.
        boolean hasData = segment.hasHeader()
                && switch (segment.opcode()) {
                    case SEND, SEND_INVALIDATE, SEND_SE, SEND_SE_INVALIDATE, WRITE, READ_RESPONSE, RESERVED -> true;
                    case READ_REQUEST, ATOMIC_REQUEST, ATOMIC_RESPONSE, IMMEDIATE, IMMEDIATE_SE, TERMINATE ->
                        segment.isTagged();
                };
        int header = hasData ? segment.headerLength() : segment.length();
        section("DDP and RDMAP", ddp, header);
        segmentFields(segment, map);
        payload("Payload", ddp + header, ddp + segment.length());
        trailer("CRC", end - MpaMode.CRC, MpaMode.CRC);
    }

    private void segmentFields(DdpSegment segment, FieldMap map) {
        named(map);
        section.fields()
                .computeIfPresent(
                        "opcode",
                        (name, number) -> new Dissection.Value(
                                number.text() + " (" + segment.opcode() + ")", number.offset(), number.length()));
    }

    private void startup(int start, int end) {
        if (end - start >= MpaFrame.HEADER) {
            section("MPA start-up", start, MpaFrame.HEADER);
            put(
                    "key",
                    0,
                    MpaFrame.REQUEST_KEY.length(),
                    bytes.slice(start, MpaFrame.REQUEST_KEY.length()).toString());
            named(FieldMap.ofStartup(bytes.slice(start, end - start)));
            payload("Private data", start + MpaFrame.HEADER, end);
        }
    }

    private void named(FieldMap map) {
        for (Field<?> field : Field.all()) {
            BitField place = map.slot(field);
            if (place != null) {
                map.get(field).ifPresent(value -> put(field.toString(), place, field.format(value)));
            }
        }
    }

    private void fromLrh(int end) {
        if (end < IbFrame.LRH) {
            return;
        }
        section("LRH", 0, IbFrame.LRH);
        number("vl", 0, 1, bytes.u8(0) >> 4);
        number("sl", 1, 1, bytes.u8(1) >> 4);
        number("lnh", 1, 1, bytes.u8(1) & 3);
        number("dlid", 2, 2, bytes.u16(2));
        number("pkt_len", 4, 2, bytes.u16(4) & 0x7FF);
        number("slid", 6, 2, bytes.u16(6));
        int bth = IbFrame.bthOffset(bytes);
        if (IbFrame.isRaw(bytes) || bth > end) {
            payload("Payload", IbFrame.LRH, end);
            return;
        }
        if (bth > IbFrame.LRH) {
            section("GRH", IbFrame.LRH, IbFrame.GRH);
            Route.Grh grh = Route.Grh.at(bytes, IbFrame.LRH);
            routing(grh);
            put("sgid", 8, 16, Gid.of(grh.sgid()).toString());
            put("dgid", 24, 16, Gid.of(grh.dgid()).toString());
        }
        transport(bth, end);
    }

    /** An IPv6 header has the layout of a GRH. */
    private void routing(Route.Grh grh) {
        number("traffic_class", 0, 2, (grh.flow() >> 20) & 0xFF);
        number("flow_label", 1, 3, grh.flow() & 0xF_FFFF);
        number("hop_limit", 7, 1, grh.hopLimit());
    }

    private void transport(int start, int end) {
        if (end > bytes.length()) {
            return;
        }
        IbPacket packet = new IbPacket(bytes.slice(start, end - start));
        int at = start;
        for (Header header : Header.values()) {
            List<IbField> own = Stream.of(IbField.values())
                    .filter(field -> field.header() == header && packet.has(field))
                    .toList();
            if (!own.isEmpty()) {
                section(header.toString(), at, header.size());
                own.forEach(field -> field(packet, field));
                at += header.size();
            }
        }
        if (packet.isWhole()) {
            int data = start + packet.opcode().headerLength();
            CmMessage.in(packet)
                    .ifPresentOrElse(
                            message -> cm(message, data),
                            () -> payload("Payload", data, data + packet.payloadLength()));
        }
    }

    private void field(IbPacket packet, IbField field) {
        long value = packet.get(field);
        String name = field.name().toLowerCase(Locale.ROOT);
        put(
                name,
                field.bits(),
                switch (field) {
                    case OPCODE -> "0x" + Long.toHexString(value) + " (" + packet.opcode() + ")";
                    case SYNDROME -> new Syndrome((int) value).toString();
                    case PSN, MSN, DMA_LENGTH -> Long.toString(value);
                    default -> format(value);
                });
    }

    private void cm(CmMessage message, int start) {
        int end = start + message.bytes().length();
        int data = end - message.privateData().length();
        section("MAD", start, MAD);
        number("transaction_id", 8, 8, message.get(CmMessage.Part.TRANSACTION_ID));
        section("CM " + message.kind(), start + MAD, data - start - MAD);
        if (message.kind().isSidr()) {
            part("request_id", message, CmMessage.Part.LOCAL_ID);
        } else {
            part("local_id", message, CmMessage.Part.LOCAL_ID);
            part("remote_id", message, CmMessage.Part.REMOTE_ID);
        }
        String prefix = message.kind() + "_";
        for (CmMessage.Part part : CmMessage.Part.values()) {
            if (part.name().startsWith(prefix)) {
                part(part.name().substring(prefix.length()).toLowerCase(Locale.ROOT), message, part);
            }
        }
        if (IpCmHeader.isIn(message)) {
            IpCmHeader header = IpCmHeader.in(message);
            section("IP CM", data, IpCmHeader.SIZE);
            number("ip_version", 1, 1, header.isIpv6() ? 6 : 4);
            put("source_port", 2, 2, Integer.toString(header.sourcePort()));
            put("source_ip", 4, 16, Address.of(header.source()).toString());
            put("destination_ip", 20, 16, Address.of(header.destination()).toString());
            data += IpCmHeader.SIZE;
        }
        payload("Private data", data, end);
    }

    private void part(String name, CmMessage message, CmMessage.Part part) {
        put(name, part.bits(), format(message.get(part)));
    }

    private void payload(String name, int start, int end) {
        if (end > start && section(name, start, end - start)) {
            whole("size", Integer.toString(end - start));
        }
    }

    private void trailer(String name, int start, int length) {
        if (section(name, start, length)) {
            whole("value", "0x" + bytes.slice(start, length).toHex());
        }
    }

    /** Starts a section, which takes the fields from here on. False if the bytes end too soon for it. */
    private boolean section(String name, int offset, int length) {
        section = new Dissection.Section(name, offset, length, new LinkedHashMap<>());
        return offset + length <= bytes.length() && sections.add(section);
    }

    /** A field's offset counts from the start of its section. */
    private void put(String name, int offset, int length, String text) {
        section.fields().put(name, new Dissection.Value(text, section.offset() + offset, length));
    }

    /** Of a wide word, only the bytes that have some of the field's bits. */
    private void put(String name, BitField place, String text) {
        int after = Long.numberOfTrailingZeros(place.mask()) / Byte.SIZE;
        int length = Long.BYTES - Long.numberOfLeadingZeros(place.mask()) / Byte.SIZE - after;
        put(name, place.offset() + place.size() - after - length, length, text);
    }

    private void whole(String name, String text) {
        put(name, 0, section.length(), text);
    }

    private void number(String name, int offset, int length, long value) {
        put(name, offset, length, format(value));
    }

    private static String format(long value) {
        return value >= 0 && value < 0xFFFF ? Long.toString(value) : "0x" + Long.toHexString(value);
    }

    private String mac(int at) {
        return HexFormat.ofDelimiter(":").formatHex(bytes.slice(at, 6).toArray());
    }
}
