package io.qpsim.streams.internal.codec.ib;

import io.qpsim.config.internal.Units;
import java.util.OptionalInt;

/** The first byte of an AETH. */
public record Syndrome(int bits) {
    public static final Syndrome ACK_WITHOUT_CREDITS = new Syndrome(0x1F);
    public static final Syndrome SEQUENCE_ERROR = new Syndrome(0x60);
    public static final Syndrome INVALID_REQUEST = new Syndrome(0x61);
    public static final Syndrome REMOTE_ACCESS_ERROR = new Syndrome(0x62);
    public static final Syndrome REMOTE_OPERATION_ERROR = new Syndrome(0x63);
    public static final Syndrome INVALID_RD_REQUEST = new Syndrome(0x64);

    private static final int CODE = 0x1F;
    private static final int MOST_CREDITS_CODE = 30;

    /** Rounds down. */
    public static Syndrome ack(int credits) {
        int code = 0;
        while (code < MOST_CREDITS_CODE && scale(code + 1) <= credits) {
            code++;
        }
        return new Syndrome(code);
    }

    public static Syndrome rnrNak(int timerCode) {
        return new Syndrome(0x20 | timerCode);
    }

    public boolean isAck() {
        return bits <= CODE;
    }

    public boolean isRnrNak() {
        return bits >> 5 == 1;
    }

    public boolean isReserved() {
        return bits >= 0x40 && (bits < SEQUENCE_ERROR.bits || bits > INVALID_RD_REQUEST.bits);
    }

    /** Whether it is a NAK after which both QPs are in the error state. */
    public boolean isFatal() {
        return bits > SEQUENCE_ERROR.bits && bits <= INVALID_RD_REQUEST.bits;
    }

    /** A NAK of this PSN in plain words. */
    public String meaning(int psn) {
        if (isRnrNak()) {
            return "RNR NAK " + this + ": the responder had no receive for PSN " + psn + ", and asks for a wait of "
                    + Units.format(rnrDelayNanos());
        }
        if (!isFatal()) {
            return "NAK " + this + ", sequence error: the responder missed PSN " + psn;
        }
        String why = equals(INVALID_REQUEST)
                ? "invalid request: the responder refused the opcode, length or alignment"
                : equals(REMOTE_ACCESS_ERROR)
                        ? "remote access error: the responder refused the key, range or rights"
                        : equals(REMOTE_OPERATION_ERROR)
                                ? "remote operation error: a fault of the responder's own stopped the request"
                                : "invalid RD request: the responder refused the XRC SRQ or RD context";
        return "NAK " + this + ", " + why + " of PSN " + psn;
    }

    public OptionalInt credits() {
        return bits < CODE ? OptionalInt.of(scale(bits)) : OptionalInt.empty();
    }

    /** Code 0 is the longest. */
    public long rnrDelayNanos() {
        return 10_000L * scale((bits & CODE) == 0 ? 32 : bits & CODE);
    }

    /** 0, 1, 2, 3, 4, 6, 8, 12 and so on: credits and RNR delays share it. */
    private static int scale(int code) {
        return code < 2 ? code : (2 + code % 2) << (code / 2 - 1);
    }

    @Override
    public String toString() {
        return String.format("0x%02X", bits);
    }
}
