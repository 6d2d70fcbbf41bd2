package io.qpsim.actors.internal.qp;

import io.qpsim.actors.internal.device.Device;
import io.qpsim.actors.internal.device.RdmaStream;
import io.qpsim.actors.internal.terminate.Trouble;
import io.qpsim.actors.internal.terminate.Verdict;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.trace.Event;

/** Everything that a {@link Qp} can do, besides retiring work. */
interface QpOutputs {
    void changed(QpStatus before, QpStatus after);

    void async(AsyncEventType event);

    void note(Event.Detail detail);

    void transmit(FramingStage.Ulpdu ulpdu);

    void endTransmission(RdmaStream stream, FramingStage.Then how);

    void raise(RdmaStream stream, Trouble trouble);

    void applied(RdmaStream stream, Verdict verdict);

    /** The QP has dealt with the FIN or the timeout that it was shown. */
    void endSeen(RdmaStream stream);

    void toDevice(Device.Message message);

    /** The application has moved the QP, and the connection must follow. */
    void disconnect(RdmaStream stream, boolean abrupt);
}
