package io.qpsim.verbs;

import io.qpsim.codes.Errno;
import io.qpsim.trace.Event;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** {@code rdma_cm_event}. */
public interface CmEvent extends Event.Detail {
    /** What happened. */
    CmEventType type();

    /** SUCCESS, or why the connection failed. */
    Errno status();

    /** Whether it tells of a connection that was refused or has failed. */
    default boolean isError() {
        return status() != Errno.SUCCESS
                || List.of(CmEventType.REJECTED, CmEventType.UNREACHABLE, CmEventType.CONNECT_ERROR)
                        .contains(type());
    }

    /**
     * That of an InfiniBand REJ: 8 if nothing listens, 10 if the QP's last connection is still known, 28 if the
     * application refused. For a datagram service it is 1 if nothing listens and 2 if the application refused. The
     * status is then ECONNREFUSED.
     */
    OptionalInt rejectReason();

    /** InfiniBand pads it with zeros. */
    Bytes privateData();

    /**
     * The IRD that would suit the peer, which is the peer's ORD. MPA revision 1 does not carry it, and gives the limit.
     */
    int ird();

    /** The ORD that would suit the peer, which is the peer's IRD. */
    int ord();

    /** The connection that it is about. */
    ConnectionId connection();

    /** Present on the CONNECT_REQUEST of a {@link Listener}. */
    Optional<ConnectRequest> request();

    /** Present if it came from a {@link CmChannel}. That of a CONNECT_REQUEST is new. */
    Optional<CmId> id();

    /** Present on a CONNECT_REQUEST from a {@link CmChannel}. */
    Optional<CmId> listener();

    /**
     * On InfiniBand and RoCE, what the peer's message says to this end's QP, such as its path and DEST_QPN. For a
     * datagram service or a group, those and the QKEY say where to send.
     */
    QpAttributes attributes();
}
