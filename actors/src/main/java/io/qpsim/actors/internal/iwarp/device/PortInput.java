package io.qpsim.actors.internal.iwarp.device;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.network.Frame;
import io.qpsim.streams.internal.port.FramingStage;
import java.util.List;

/** What an iWARP port's pipeline takes. */
public sealed interface PortInput {
    record Arrived(List<Frame> train) implements PortInput {}

    record Command(Cpl.ToAdapter cpl) implements PortInput {}

    /** TX_DATA, with what patterns need to know of its bytes. */
    record Transmit(Cpl.TxData cpl, Content content) implements PortInput {}

    /** From here on the connection's bytes are FPDUs. */
    record RdmaInit(RdmaStream stream) implements PortInput {}

    record Segments(FramingStage.Train<RdmaStream, FramingStage.Ulpdu> train) implements PortInput {}

    /** What the framing stage has made of {@link Segments}. */
    record Framed(FramingStage.Train<RdmaStream, FramingStage.Framed> train) implements PortInput {}

    /** The QP has dealt with the FIN or the timeout that it was shown. */
    record EndSeen(RdmaStream stream) implements PortInput {}

    record TerminateSeen(RdmaStream stream, DdpSegment segment) implements PortInput {}

    /** One of the device's timers has run out. */
    record Expired(Runnable action) implements PortInput {}
}
