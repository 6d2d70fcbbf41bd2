package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import io.qpsim.wire.Bytes;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds and checks the FPDUs in one direction of a stream. After a fault it yields nothing (RFC 5044 8). */
public final class Deframer {
    private final MpaMode mode;
    private final FpduCutter cutter;
    private boolean failed;

    public Deframer(MpaMode mode) {
        this.mode = mode;
        cutter = new FpduCutter(mode, 0);
    }

    public boolean hasFailed() {
        return failed;
    }

    public void feed(Bytes bytes, Consumer<Deframed> out) {
        cutter.feed(failed ? Bytes.EMPTY : bytes, (fpdu, position) -> {
            if (!failed) {
                out.accept(check(fpdu, position));
            }
        });
    }

    /** The peer has closed: a fault if that was inside an FPDU. */
    public Optional<ProtocolFault> end() {
        if (cutter.gathered() == 0 || failed) {
            return Optional.empty();
        }
        failed = true;
        return Optional.of(ProtocolFault.of(Condition.BAD_CLOSE, Rules.MPA_23_ERRORS_DETECTED));
    }

    private Deframed check(Bytes fpdu, long position) {
        DdpSegment segment = new DdpSegment(mode.ulpduOf(fpdu, position));
        boolean crcHolds = mode.crcHolds(fpdu);
        failed = !crcHolds || !mode.markersHold(fpdu, position);
        if (!failed) {
            return segment;
        }
        return (crcHolds
                        ? ProtocolFault.of(
                                Condition.BAD_MARKER, Rules.MPA_23_ERRORS_DETECTED, Rules.MPA_16_MARKER_POINTER)
                        : ProtocolFault.of(Condition.BAD_CRC, Rules.MPA_23_ERRORS_DETECTED, Rules.MPA_14_CRC))
                .in(segment);
    }
}
