package io.qpsim.actors.internal.iwarp.cm;

import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.rdmap.Agreement;
import io.qpsim.actors.internal.iwarp.rdmap.IwarpState;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CmEventType;
import java.util.OptionalInt;

/** Everything that an {@link Endpoint} can do. The outputs take effect in the order of the calls. */
interface EndpointOutputs {
    void send(Cpl.ToAdapter cpl);

    void transmit(Cpl.TxData cpl, Content content);

    void note(Event.Detail detail);

    void startTimer();

    void stopTimer();

    void freeAtid(int atid);

    /** Passes a whole Request to the listener. */
    void requested(Offer shown, int roomForPrivateData);

    /** The connect, accept or reject call returns. */
    void returned(Errno errno);

    void upcall(CmEventType type, Errno status, Offer shown);

    /** The next input is {@link Opening#onQpAnswer}. */
    void qpToRts(int hwtid, Agreement agreement, int mss);

    void moveQp(IwarpState target, boolean byApplication);

    /** Asks the Terminator about a fault that no QP can carry. The next input is {@link Opening#onSetupVerdict}. */
    void raise(ProtocolFault fault);

    /** The endpoint has forgotten its application and its QP. */
    void letGo();

    /** The last reference is gone. */
    void free(OptionalInt hwtid, boolean leaksListener);
}
