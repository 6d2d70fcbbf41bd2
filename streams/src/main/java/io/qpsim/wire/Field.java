package io.qpsim.wire;

import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A field of a packet, under the name that scenario files give it. Numbers are unsigned. */
public final class Field<T> {
    private static final List<Field<?>> ALL = new ArrayList<>();

    /** That of RDMAP, or of the BTH. */
    public static final Field<Long> OPCODE = number("opcode", 8);
    /** Whether it is the last packet of its message. */
    public static final Field<Boolean> LAST = flag("last");
    /** DDP's tagged flag. */
    public static final Field<Boolean> TAGGED = flag("tagged");
    /** DDP's version, which should be 1. */
    public static final Field<Long> DDP_VERSION = number("ddp_version", 2);
    /** RDMAP's version, which should be 1. */
    public static final Field<Long> RDMAP_VERSION = number("rdmap_version", 2);
    /** The queue number of an untagged segment. */
    public static final Field<Long> QN = number("qn", 32);
    /** The message sequence number of an untagged segment, or of an AETH. */
    public static final Field<Long> MSN = number("msn", 32);
    /** The offset of an untagged segment in its message. */
    public static final Field<Long> MO = number("mo", 32);
    /** The STag of a tagged segment, the source or target of a request, or the one that a Send invalidates. */
    public static final Field<Long> STAG = number("stag", 32);

    /** The address that goes with {@link #STAG}. */
    public static final Field<Long> TAGGED_OFFSET = number("tagged_offset", 64);
    /** The STag to which a Read's response goes. */
    public static final Field<Long> SINK_STAG = number("sink_stag", 32);
    /** The address to which a Read's response goes. */
    public static final Field<Long> SINK_OFFSET = number("sink_offset", 64);
    /** The bytes of {@link #PAYLOAD}; but for a Read Request, the bytes that it asks for. */
    public static final Field<Long> SIZE = number("size", 32);

    /** The immediate data. */
    public static final Field<Long> IMM = number("imm", 64);
    /** Which atomic an iWARP request asks for. */
    public static final Field<Long> ATOMIC_OPCODE = number("atomic_opcode", 4);
    /** What ties an iWARP Atomic Response to its request. */
    public static final Field<Long> REQUEST_ID = number("request_id", 32);
    /** What an atomic adds. */
    public static final Field<Long> ADD = number("add", 64);
    /** The top bits of the fields in which an iWARP atomic adds. */
    public static final Field<Long> ADD_MASK = number("add_mask", 64);
    /** What an atomic swaps in. */
    public static final Field<Long> SWAP = number("swap", 64);
    /** The bits that an iWARP atomic swaps. */
    public static final Field<Long> SWAP_MASK = number("swap_mask", 64);
    /** What an atomic compares with. */
    public static final Field<Long> COMPARE = number("compare", 64);
    /** The bits that an iWARP atomic compares. */
    public static final Field<Long> COMPARE_MASK = number("compare_mask", 64);
    /** The original value in an Atomic Response. */
    public static final Field<Long> VALUE = number("value", 64);

    /** The layer, type and code of a Terminate. */
    public static final Field<TerminateCause> CAUSE = new Field<>("cause", TerminateCause.class, TerminateCause::parse);
    /** Which headers a Terminate carries. */
    public static final Field<Hdrct> HDRCT = new Field<>("hdrct", Hdrct.class, Hdrct::parse);
    /** The C bit of a start-up frame. On any other packet that a raw host emits, false spoils the CRC. */
    public static final Field<Boolean> CRC = flag("crc");
    /** The M bit of a start-up frame. */
    public static final Field<Boolean> MARKERS = flag("markers");
    /** The R bit of a start-up frame. */
    public static final Field<Boolean> REJECT = flag("reject");
    /** The MPA revision of a start-up frame. */
    public static final Field<Long> REVISION = number("revision", 8);
    /** The S bit of RFC 6581. It brings the fields below. */
    public static final Field<Boolean> ENHANCED = flag("enhanced");

    /** The IRD of an enhanced start-up frame. */
    public static final Field<Long> IRD = number("ird", 14);
    /** The ORD of an enhanced start-up frame. */
    public static final Field<Long> ORD = number("ord", 14);
    /** Whether an enhanced start-up frame asks for a ready-to-receive message. */
    public static final Field<Boolean> PEER_TO_PEER = flag("peer_to_peer");
    /** Whether an empty Send may be the ready-to-receive message. */
    public static final Field<Boolean> RTR_SEND = flag("rtr_send");
    /** Whether an empty Write may be the ready-to-receive message. */
    public static final Field<Boolean> RTR_WRITE = flag("rtr_write");
    /** Whether an empty Read may be the ready-to-receive message. */
    public static final Field<Boolean> RTR_READ = flag("rtr_read");
    /** From 0 at the requester's first. This and the fields below it are InfiniBand's and RoCE's. */
    public static final Field<Long> PSN = number("psn", 24);

    /** Whether it is the first packet of its message. */
    public static final Field<Boolean> FIRST = flag("first");
    /** That of an AETH. */
    public static final Field<Long> SYNDROME = number("syndrome", 8);
    /** That of a RETH, an AtomicETH or an IETH. */
    public static final Field<Long> RKEY = number("rkey", 32);

    /** The address in a RETH or an AtomicETH. */
    public static final Field<Long> VA = number("va", 64);
    /** The length in a RETH. */
    public static final Field<Long> DMA_LENGTH = number("dma_length", 32);
    /** The SRQ that an XRC request names. */
    public static final Field<Long> XRC_SRQ = number("xrc_srq", 24);
    /** The BTH's destination QP. */
    public static final Field<Long> DEST_QP = number("dest_qp", 24);
    /** The DETH's source QP. */
    public static final Field<Long> SRC_QP = number("src_qp", 24);
    /** The DETH's Q_Key. */
    public static final Field<Long> QKEY = number("qkey", 32);
    /** The BTH's P_Key. */
    public static final Field<Long> PKEY = number("pkey", 16);
    /** The BTH's request for an acknowledgement. */
    public static final Field<Boolean> ACK_REQ = flag("ack_req");
    /** The BTH's solicited event bit. */
    public static final Field<Boolean> SOLICITED = flag("solicited");
    /** The BTH's count of pad bytes. */
    public static final Field<Long> PAD = number("pad", 2);
    /** The BTH's transport version, which should be 0. */
    public static final Field<Long> TVER = number("tver", 4);
    /** Of a REJ. */
    public static final Field<Long> REASON = number("reason", 16);

    /** Whether a switch has marked it with "congestion experienced". Files may write true as {@code ce}. */
    public static final Field<Boolean> ECN =
            new Field<>("ecn", Boolean.class, text -> text.strip().matches("(?i)ce|3") || Units.bool(text));
    /** How long a pause lasts, in 512 bit times. 0 ends it. */
    public static final Field<Long> QUANTA = number("quanta", 16);

    /** What follows the DDP header or the InfiniBand headers; or the private data of a start-up frame. */
    public static final Field<Bytes> PAYLOAD = new Field<>("payload", Bytes.class, Bytes::hex);

    private final String name;
    private final Class<T> type;
    private final Function<String, T> parser;

    private Field(String name, Class<T> type, Function<String, T> parser) {
        this.name = name;
        this.type = type;
        this.parser = parser;
        ALL.add(this);
    }

    private static Field<Long> number(String name, int bits) {
        long max = -1L >>> -bits;
        return new Field<>(
                name,
                Long.class,
                text -> bits == 64
                        ? Units.bits(text)
                        : bits == 32 ? Units.size(text, 0, max) : Units.number(text, 0, max));
    }

    private static Field<Boolean> flag(String name) {
        return new Field<>(name, Boolean.class, Units::bool);
    }

    /** Every field, in the order of the constants. */
    public static List<Field<?>> all() {
        return List.copyOf(ALL);
    }

    /** Reads a value as a scenario file writes it. */
    public T parse(String text) {
        return parser.apply(text);
    }

    /** The value as this field's type. */
    public T cast(Object value) {
        return type.cast(value);
    }

    /** Writes a value as a scenario file would. */
    public String format(Object value) {
        boolean count = List.of(SIZE, MO, PSN, DMA_LENGTH).contains(this);
        if (value instanceof Long number
                && !count
                && Long.compareUnsigned(number, (equals(OPCODE) || equals(SYNDROME)) ? 15 : 0xFFFF) > 0) {
            return "0x" + Long.toHexString(number);
        }
        return value instanceof Bytes bytes && bytes.length() <= 64 ? bytes.toHex() : value.toString();
    }

    @Override
    public String toString() {
        return name;
    }
}
