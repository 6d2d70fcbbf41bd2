package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.model.ProtocolFault;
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

    public void feed(Bytes bytes, Consumer<DdpSegment> sound, Consumer<ProtocolFault> onFault) {
        cutter.feed(failed ? Bytes.EMPTY : bytes, (fpdu, position) -> {
            if (!failed) {
                check(fpdu, position, sound, onFault);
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

    private void check(Bytes fpdu, long position, Consumer<DdpSegment> sound, Consumer<ProtocolFault> onFault) {
        DdpSegment segment = new DdpSegment(mode.ulpduOf(fpdu, position));
        boolean crcHolds = mode.crcHolds(fpdu);
        failed = !crcHolds || !mode.markersHold(fpdu, position);
        if (!failed) {
            sound.accept(segment);
            return;
        }
        ProtocolFault fault = crcHolds
                ? ProtocolFault.of(Condition.BAD_MARKER, Rules.MPA_23_ERRORS_DETECTED, Rules.MPA_16_MARKER_POINTER)
                : ProtocolFault.of(Condition.BAD_CRC, Rules.MPA_23_ERRORS_DETECTED, Rules.MPA_14_CRC);
        onFault.accept(fault.in(segment.bytes()));
    }
}
