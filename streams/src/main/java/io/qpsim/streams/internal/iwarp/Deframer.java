package io.qpsim.streams.internal.iwarp;

import io.qpsim.codes.Condition;
import io.qpsim.codes.Rule;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the FPDUs in one direction of a stream, however TCP has cut it. After a fault it yields nothing (RFC 5044 8). */
public final class Deframer {
    private final MpaMode mode;
    private long position;
    /** The start of an FPDU. Its capacity is how much is needed to go on. */
    private @Nullable ByteBuffer partial;

    private boolean failed;

    public Deframer(MpaMode mode) {
        this.mode = mode;
    }

    public boolean hasFailed() {
        return failed;
    }

    public void feed(Bytes bytes, Consumer<Deframed> out) {
        Bytes rest = bytes;
        while (!rest.isEmpty() && !failed) {
            if (partial == null) {
                int size = needed(rest);
                if (size <= rest.length()) {
                    out.accept(check(rest.slice(0, size)));
                    rest = rest.from(size);
                    continue;
                }
                partial = ByteBuffer.allocate(size);
            }
            int taken = Math.min(partial.remaining(), rest.length());
            rest.slice(0, taken).copyTo(partial.array(), partial.position());
            partial.position(partial.position() + taken);
            rest = rest.from(taken);
            if (!partial.hasRemaining()) {
                onPartialFull(partial.array(), out);
            }
        }
    }

    /** The peer has closed: a fault if that was inside an FPDU. */
    public Optional<ProtocolFault> end() {
        if (partial == null || failed) {
            return Optional.empty();
        }
        failed = true;
        return Optional.of(ProtocolFault.of(Condition.BAD_CLOSE, Rule.mpa(23)));
    }

    private void onPartialFull(byte[] gathered, Consumer<Deframed> out) {
        int size = needed(Bytes.wrap(gathered));
        partial = size > gathered.length ? ByteBuffer.allocate(size).put(gathered) : null;
        if (partial == null) {
            out.accept(check(Bytes.wrap(gathered)));
        }
    }

    /** The size of the FPDU that starts so, or as much as it takes to learn that. */
    private int needed(Bytes start) {
        int at = mode.lengthOffset(position);
        return start.length() < at + 2 ? at + 2 : mode.size(start.u16(at), position);
    }

    private Deframed check(Bytes fpdu) {
        long start = position;
        position += fpdu.length();
        DdpSegment segment = new DdpSegment(mode.ulpduOf(fpdu, start));
        boolean crcHolds = mode.crcHolds(fpdu);
        failed = !crcHolds || !mode.markersHold(fpdu, start);
        if (!failed) {
            return segment;
        }
        return (crcHolds
                        ? ProtocolFault.of(Condition.BAD_MARKER, Rule.mpa(23), Rule.mpa(16))
                        : ProtocolFault.of(Condition.BAD_CRC, Rule.mpa(23), Rule.mpa(14)))
                .in(segment);
    }
}
