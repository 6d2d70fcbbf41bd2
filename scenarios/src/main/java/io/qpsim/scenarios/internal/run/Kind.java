package io.qpsim.scenarios.internal.run;

import io.qpsim.verbs.Listener;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.RawQp;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.verbs.XrcDomain;
import io.qpsim.wire.PortAddress;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of object that steps make and name.
 *
 * @param defaults the names under which a host makes one on first use
 */
public record Kind<T>(String noun, Class<T> type, List<String> defaults) {
    public static final Kind<ProtectionDomain> PD = new Kind<>("PD", ProtectionDomain.class, List.of("pd"));
    public static final Kind<MemoryRegion> REGION = new Kind<>("region", MemoryRegion.class, List.of());
    public static final Kind<Application.Window> WINDOW = new Kind<>("window", Application.Window.class, List.of());
    /** What peers know of a region or a window. */
    public static final Kind<RemoteAddress> MEMORY = new Kind<>("region or window", RemoteAddress.class, List.of());

    public static final Kind<Application.Cq> CQ = new Kind<>("CQ", Application.Cq.class, List.of("send_cq", "recv_cq"));
    public static final Kind<Application.Srq> SRQ = new Kind<>("SRQ", Application.Srq.class, List.of());
    public static final Kind<Application.Qp> QP = new Kind<>("QP", Application.Qp.class, List.of("qp"));
    public static final Kind<Listener> LISTENER = new Kind<>("listener", Listener.class, List.of("listener"));
    /** What peers know of a listener. The empty name stands for its host. */
    public static final Kind<PortAddress> PORT = new Kind<>("listener", PortAddress.class, List.of());

    public static final Kind<XrcDomain> XRCD = new Kind<>("XRC domain", XrcDomain.class, List.of());
    /** What a QP tells the one that it pairs with, before and after it goes to RTS. */
    public static final Kind<RawQp.Peer> OFFER = new Kind<>("offer", RawQp.Peer.class, List.of());

    public static final Kind<Boolean> READY = new Kind<>("readiness", Boolean.class, List.of());
    public static final Kind<RawConnection> CONNECTION = new Kind<>("connection", RawConnection.class, List.of());
    /** A number that a step has taken out of a message. */
    public static final Kind<BigInteger> VALUE = new Kind<>("value", BigInteger.class, List.of());

    public static final Kind<Boolean> SIGNAL = new Kind<>("signal", Boolean.class, List.of());
    public static final Kind<Boolean> AWAITED = new Kind<>("awaited signal", Boolean.class, List.of());

    @Override
    public int hashCode() {
        return noun.hashCode();
    }

    /** There are only the constants above. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }
}
