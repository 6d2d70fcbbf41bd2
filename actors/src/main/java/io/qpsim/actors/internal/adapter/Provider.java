package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.streams.internal.port.Addresses;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Gid;
import io.qpsim.wire.PortAddress;
import java.util.List;

/** One transport, as the one verbs layer sees it: what it refuses at once, and the actors that do the rest. */
public interface Provider {
    /** What not every transport has. */
    enum Feature {
        UNRELIABLE_SERVICES("UC and UD"),
        XRC("XRC"),
        IPV6("IPv6"),
        INVALIDATING_ANY_REGION("invalidation of ordinary regions"),
        PAIRING("QPs without the connection manager"),
        QUIESCING("quiescing"),
        CPL("adapter events and CPL messages");

        private final String words;

        Feature(String words) {
            this.words = words;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    boolean has(Feature feature);

    /** The payload of one packet. */
    int pathMtu();

    /** On a connect with a QP of this type. */
    int roomForPrivateData(QpType type);

    /** If not, the host moves a QP as its connection goes, as librdmacm does. */
    boolean movesConnectedQps();

    Addresses addresses();

    QpState firstState(QpOptions options);

    /** False if a QP that is closing or has failed refuses work, in place of flushing it. */
    boolean takesWorkAfterTheEnd();

    /** This and the other checks throw if the call is refused at once. */
    void checkPost(WorkRequest request, QpType type, QpState state);

    /** {@code isEmpty} if every request of the QP has completed and been polled. */
    void checkModify(QpState state, QpAttributes changes, boolean isEmpty);

    void checkConnect(PortAddress peer);

    /** Makes a UD QP get a group's packets, or stop. */
    default void setAttached(int qpn, Gid group, boolean attached) {}

    /** Those that there is one of for each device. */
    List<SimActor<?>> deviceActors();

    ProviderActor<QpCommand, ?> newQp(QpSetup setup);

    ProviderActor<EndpointCommand, ?> newEndpoint(
            PortSpace space, PortAddress local, PortAddress peer, EndpointCommand.Open open);

    ProviderActor<ListenerCommand, ?> newListener(ListenerActor.Setup setup);

    /** An {@code adapter_event} that waits for no packet has been armed. */
    default void onEventArmed() {}
}
