package io.qpsim.streams.internal.codec.ib;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An opcode, with the headers that it brings. There is one object for each number. */
@SuppressWarnings("EnumOrdinal") // Services and headers are declared in the order of the wire.
public final class IbOpcode {
    /** The message that a packet is part of. */
    public enum Kind {
        SEND,
        WRITE,
        READ_REQUEST,
        READ_RESPONSE,
        ACKNOWLEDGE,
        ATOMIC_ACKNOWLEDGE,
        COMPARE_SWAP,
        FETCH_ADD,
        RESERVED
    }

    private static final List<IbOpcode> ALL =
            IntStream.range(0, 256).mapToObj(IbOpcode::new).toList();

    /** RoCEv2's congestion notification (IBA A17.9.3). To a QP it is a reserved opcode. */
    public static final IbOpcode CNP = ALL.get(0x81);

    private final int number;
    private final Service service;
    private final Kind kind;
    private final boolean first;
    private final boolean last;
    private final int[] offsets = new int[Header.values().length];
    private final int headerLength;

    private IbOpcode(int number) {
        this.number = number;
        service = Service.values()[number >> 5];
        int operation = number & 0x1F;
        kind = kindOf(service, operation);
        boolean data = kind == Kind.SEND || kind == Kind.WRITE;
        // Sends and Writes each have a run of six: First, Middle, Last, Last with Immediate, Only, Only with Immediate.
        int place = !data ? 4 : operation < 0x0C ? operation % 6 : 2 * (operation - 0x15);
        first = kind == Kind.READ_RESPONSE ? operation == 0x0D || operation == 0x10 : place == 0 || place >= 4;
        last = kind == Kind.READ_RESPONSE ? operation >= 0x0F : place >= 2;
        int length = 0;
        for (Header header : Header.values()) {
            boolean present = switch (header) {
                case BTH -> true;
                case DETH -> service == Service.UD && data;
                case XRCETH -> service == Service.XRC && isRequest();
                case RETH -> (kind == Kind.WRITE && first) || kind == Kind.READ_REQUEST;
                case ATOMIC_ETH -> isAtomic();
                case AETH -> isResponse() && (first || last);
                case ATOMIC_ACK_ETH -> kind == Kind.ATOMIC_ACKNOWLEDGE;
                case IMMDT -> place == 3 || place == 5;
                case IETH -> data && operation >= 0x16;
            };
            offsets[header.ordinal()] = present ? length : -1;
            length += present ? header.size() : 0;
        }
        headerLength = length;
    }

    public static IbOpcode of(int number) {
        return ALL.get(number);
    }

    /**
     * {@code extra} is IMMDT, IETH or null; it goes on the last packet only. The result is RESERVED if the service
     * lacks it.
     */
    public static IbOpcode of(Service service, Kind kind, boolean first, boolean last, @Nullable Header extra) {
        int place = (last ? 2 : first ? 0 : 1) + ((first && last) ? 2 : 0) + ((last && extra == Header.IMMDT) ? 1 : 0);
        return of(service.ordinal() << 5
                | switch (kind) {
                    case SEND -> (last && extra == Header.IETH) ? 0x15 + place / 2 : place;
                    case WRITE -> 0x06 + place;
                    case READ_REQUEST -> 0x0C;
                    case READ_RESPONSE -> 0x0D + Math.min(place, 3);
                    case ACKNOWLEDGE -> 0x11;
                    case ATOMIC_ACKNOWLEDGE -> 0x12;
                    case COMPARE_SWAP -> 0x13;
                    case FETCH_ADD -> 0x14;
                    case RESERVED -> 0x1F;
                });
    }

    /** Of a message of one packet. */
    public static IbOpcode of(Service service, Kind kind) {
        return of(service, kind, true, true, null);
    }

    private static Kind kindOf(Service service, int operation) {
        boolean defined = switch (service) {
            case RC, XRC -> true;
            case UC -> operation <= 0x0B;
            case UD -> operation == 0x04 || operation == 0x05;
            case RD, CNP, RESERVED_6, RESERVED_7 -> false;
        };
        return Stream.of(Kind.values())
                .filter(kind -> defined && operationsOf(kind).contains(operation))
                .findFirst()
                .orElse(Kind.RESERVED);
    }

    private static List<Integer> operationsOf(Kind kind) {
        return switch (kind) {
            case SEND -> List.of(0x00, 0x01, 0x02, 0x03, 0x04, 0x05, 0x16, 0x17);
            case WRITE -> List.of(0x06, 0x07, 0x08, 0x09, 0x0A, 0x0B);
            case READ_REQUEST -> List.of(0x0C);
            case READ_RESPONSE -> List.of(0x0D, 0x0E, 0x0F, 0x10);
            case ACKNOWLEDGE -> List.of(0x11);
            case ATOMIC_ACKNOWLEDGE -> List.of(0x12);
            case COMPARE_SWAP -> List.of(0x13);
            case FETCH_ADD -> List.of(0x14);
            case RESERVED -> List.of();
        };
    }

    public int number() {
        return number;
    }

    public Service service() {
        return service;
    }

    public Kind kind() {
        return kind;
    }

    /** True of an Only packet too. */
    public boolean isFirst() {
        return first;
    }

    public boolean isLast() {
        return last;
    }

    public boolean isResponse() {
        return switch (kind) {
            case READ_RESPONSE, ACKNOWLEDGE, ATOMIC_ACKNOWLEDGE -> true;
            case SEND, WRITE, READ_REQUEST, COMPARE_SWAP, FETCH_ADD, RESERVED -> false;
        };
    }

    public boolean isRequest() {
        return !isResponse() && kind != Kind.RESERVED;
    }

    public boolean isAtomic() {
        return switch (kind) {
            case COMPARE_SWAP, FETCH_ADD -> true;
            case SEND, WRITE, READ_REQUEST, READ_RESPONSE, ACKNOWLEDGE, ATOMIC_ACKNOWLEDGE, RESERVED -> false;
        };
    }

    public boolean carriesPayload() {
        return switch (kind) {
            case SEND, WRITE, READ_RESPONSE -> true;
            case READ_REQUEST, ACKNOWLEDGE, ATOMIC_ACKNOWLEDGE, COMPARE_SWAP, FETCH_ADD, RESERVED -> false;
        };
    }

    public boolean has(Header header) {
        return offsetOf(header) >= 0;
    }

    /** From the start of the BTH to the payload. */
    public int headerLength() {
        return headerLength;
    }

    /**
     * Whether a payload fits this place in a message: First and Middle fill the path MTU, and only an Only may be
     * empty.
     */
    public boolean fits(int payloadLength, int pathMtu) {
        if (!carriesPayload()) {
            return payloadLength == 0;
        }
        return last ? payloadLength <= pathMtu && (first || payloadLength > 0) : payloadLength == pathMtu;
    }

    int offsetOf(Header header) {
        return offsets[header.ordinal()];
    }

    /** Such as {@code XRC SEND Last with Immediate}. */
    @Override
    public String toString() {
        if (kind == Kind.RESERVED) {
            return String.format("%s opcode 0x%02X", service, number);
        }
        String place = !carriesPayload() ? "" : first ? (last ? " Only" : " First") : (last ? " Last" : " Middle");
        return service + " " + kind + place
                + (has(Header.IMMDT) ? " with Immediate" : has(Header.IETH) ? " with Invalidate" : "");
    }
}
