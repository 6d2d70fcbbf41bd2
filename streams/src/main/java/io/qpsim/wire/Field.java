package io.qpsim.wire;

import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A field of a packet, under the name that scenario files give it. Numbers are unsigned. */
public final class Field<T> {
    private static final List<Field<?>> ALL = new ArrayList<>();

    public static final Field<Long> OPCODE = number("opcode", 8);
    public static final Field<Boolean> LAST = flag("last");
    public static final Field<Boolean> TAGGED = flag("tagged");
    public static final Field<Long> DDP_VERSION = number("ddp_version", 2);
    public static final Field<Long> RDMAP_VERSION = number("rdmap_version", 2);
    public static final Field<Long> QN = number("qn", 32);
    public static final Field<Long> MSN = number("msn", 32);
    public static final Field<Long> MO = number("mo", 32);
    /** The STag of a tagged segment, the source or target of a request, or the one that a Send invalidates. */
    public static final Field<Long> STAG = number("stag", 32);

    public static final Field<Long> TAGGED_OFFSET = number("tagged_offset", 64);
    public static final Field<Long> SINK_STAG = number("sink_stag", 32);
    public static final Field<Long> SINK_OFFSET = number("sink_offset", 64);
    /** The bytes of {@link #PAYLOAD}; but for a Read Request, the bytes that it asks for. */
    public static final Field<Long> SIZE = number("size", 32);

    public static final Field<Long> IMM = number("imm", 64);
    public static final Field<Long> ATOMIC_OPCODE = number("atomic_opcode", 4);
    public static final Field<Long> REQUEST_ID = number("request_id", 32);
    public static final Field<Long> ADD = number("add", 64);
    public static final Field<Long> ADD_MASK = number("add_mask", 64);
    public static final Field<Long> SWAP = number("swap", 64);
    public static final Field<Long> SWAP_MASK = number("swap_mask", 64);
    public static final Field<Long> COMPARE = number("compare", 64);
    public static final Field<Long> COMPARE_MASK = number("compare_mask", 64);
    /** The original value in an Atomic Response. */
    public static final Field<Long> VALUE = number("value", 64);

    public static final Field<TerminateCause> CAUSE = new Field<>("cause", TerminateCause.class, TerminateCause::parse);
    public static final Field<Hdrct> HDRCT = new Field<>("hdrct", Hdrct.class, Hdrct::parse);
    public static final Field<Boolean> CRC = flag("crc");
    public static final Field<Boolean> MARKERS = flag("markers");
    public static final Field<Boolean> REJECT = flag("reject");
    public static final Field<Long> REVISION = number("revision", 8);
    /** The S bit of RFC 6581. It brings the fields below. */
    public static final Field<Boolean> ENHANCED = flag("enhanced");

    public static final Field<Long> IRD = number("ird", 14);
    public static final Field<Long> ORD = number("ord", 14);
    public static final Field<Boolean> PEER_TO_PEER = flag("peer_to_peer");
    public static final Field<Boolean> RTR_SEND = flag("rtr_send");
    public static final Field<Boolean> RTR_WRITE = flag("rtr_write");
    public static final Field<Boolean> RTR_READ = flag("rtr_read");
    /** From 0 at the requester's first. This and the fields below it are InfiniBand's and RoCE's. */
    public static final Field<Long> PSN = number("psn", 24);

    public static final Field<Boolean> FIRST = flag("first");
    public static final Field<Long> SYNDROME = number("syndrome", 8);
    /** That of a RETH, an AtomicETH or an IETH. */
    public static final Field<Long> RKEY = number("rkey", 32);

    public static final Field<Long> VA = number("va", 64);
    public static final Field<Long> DMA_LENGTH = number("dma_length", 32);
    public static final Field<Long> XRC_SRQ = number("xrc_srq", 24);
    public static final Field<Long> DEST_QP = number("dest_qp", 24);
    public static final Field<Long> SRC_QP = number("src_qp", 24);
    public static final Field<Long> QKEY = number("qkey", 32);
    public static final Field<Long> PKEY = number("pkey", 16);
    public static final Field<Boolean> ACK_REQ = flag("ack_req");
    public static final Field<Boolean> SOLICITED = flag("solicited");
    public static final Field<Long> PAD = number("pad", 2);
    public static final Field<Long> TVER = number("tver", 4);
    /** Of a REJ. */
    public static final Field<Long> REASON = number("reason", 16);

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

    public static List<Field<?>> all() {
        return List.copyOf(ALL);
    }

    /** Reads a value as a scenario file writes it. */
    public T parse(String text) {
        return parser.apply(text);
    }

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
