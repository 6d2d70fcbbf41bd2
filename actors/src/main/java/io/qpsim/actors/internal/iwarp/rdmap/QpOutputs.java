package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.trace.Event;

/** Everything that a {@link Qp} can do, besides retiring work. */
public interface QpOutputs {
    void changed(QpStatus before, QpStatus after);

    void async(AsyncEventType event);

    void note(Event.Detail detail);

    void transmit(FramingStage.Ulpdu ulpdu);

    void endTransmission(FramingStage.Then how);

    /** Asks for a verdict, which {@link Qp#onVerdict} takes. */
    void raise(ProtocolFault fault);

    void applied(Verdict verdict);

    /** The QP has dealt with the FIN or the timeout that it was shown. */
    void endSeen();

    void terminateSeen(DdpSegment terminate);

    /** The application has moved the QP, and the connection must follow. */
    void disconnect(boolean abrupt);
}
