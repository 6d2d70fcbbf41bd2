package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.wire.Op;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The RDMAP opcodes, each with its buffer model and queue (RFC 5040 4.1, RFC 7306 4.1). */
public enum Opcode {
    WRITE(0, -1, Op.WRITE),
    READ_REQUEST(1, 1, Op.READ_REQUEST),
    READ_RESPONSE(2, -1, Op.READ_RESPONSE),
    SEND(3, 0, Op.SEND),
    SEND_INVALIDATE(4, 0, Op.SEND),
    SEND_SE(5, 0, Op.SEND),
    SEND_SE_INVALIDATE(6, 0, Op.SEND),
    TERMINATE(7, 2, Op.TERMINATE),
    IMMEDIATE(8, 0, Op.IMMEDIATE),
    IMMEDIATE_SE(9, 0, Op.IMMEDIATE),
    ATOMIC_REQUEST(10, 1, Op.ATOMIC_REQUEST),
    ATOMIC_RESPONSE(11, 3, Op.ATOMIC_RESPONSE),
    /** 12 to 15, or a segment too short to have an opcode. */
    RESERVED(12, 0, Op.UNKNOWN);

    public static final int QUEUES = 4;

    /** The field has four bits, and one more place is for a segment that has none. */
    private static final List<Opcode> BY_NUMBER = IntStream.rangeClosed(0, 16)
            .mapToObj(number -> Stream.of(values())
                    .filter(opcode -> opcode.number == number)
                    .findFirst()
                    .orElse(RESERVED))
            .toList();

    private final int number;
    private final int queue;
    private final Op op;

    Opcode(int number, int queue, Op op) {
        this.number = number;
        this.queue = queue;
        this.op = op;
    }

    public static Opcode of(int number) {
        return BY_NUMBER.get(Math.min(number, BY_NUMBER.size() - 1));
    }

    /** The plainest opcode of a kind of FPDU. */
    public static Opcode of(Op op) {
        return BY_NUMBER.stream().filter(opcode -> opcode.op == op).findFirst().orElseThrow();
    }

    public static Opcode send(boolean solicited, boolean invalidate) {
        return of(SEND.number + (invalidate ? 1 : 0) + (solicited ? 2 : 0));
    }

    public int number() {
        return number;
    }

    public int queue() {
        return queue;
    }

    public Op op() {
        return op;
    }

    public boolean isTagged() {
        return queue < 0;
    }

    public boolean invalidates() {
        return this == SEND_INVALIDATE || this == SEND_SE_INVALIDATE;
    }

    public boolean isSolicited() {
        return this == SEND_SE || this == SEND_SE_INVALIDATE || this == IMMEDIATE_SE;
    }

    /** Whether RFC 5040 has it, without the extensions of RFC 7306. */
    public boolean isBasic() {
        return number <= TERMINATE.number;
    }
}
