package io.qpsim.verbs;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.time.Duration;
import java.util.Optional;

/**
 * {@code rdma_cm_id}. It does nothing that its caller has not asked for; {@link QueuePair#connect} is the short way. A
 * call in the wrong state fails with EINVAL.
 */
public interface CmId {
    /** The Q_Key of the UDP port space. */
    int UDP_QKEY = 0x01234567;

    /** {@code rdma_bind_addr}, to the host's address or to 0.0.0.0. Port 0 takes a free one. */
    void bind(PortAddress local);

    /** Its own address, with port 0 until it is bound. */
    PortAddress local();

    /** Present once it has been resolved, or if the id came with a request. */
    Optional<PortAddress> peer();

    /** {@code rdma_listen}. Each CONNECT_REQUEST brings a new id on the same channel. A backlog of 0 means 256. */
    Call listen(int backlog);

    /** {@code rdma_resolve_addr}: ADDR_RESOLVED follows; or after the timeout, ADDR_ERROR. */
    void resolveAddress(PortAddress peer, Duration timeout);

    /** {@code rdma_resolve_route}: ROUTE_RESOLVED follows, or ROUTE_ERROR. */
    void resolveRoute(Duration timeout);

    /** Gives it a QP to move, as {@code rdma_create_qp} does. The QP goes to INIT, or if it is UD, to RTS. */
    Call attach(QueuePair qp);

    /** {@code rdma_connect}, with the attached QP. */
    Call connect(ConnectOptions options);

    /**
     * {@code rdma_connect}, for a QP that the application moves by itself. On InfiniBand and RoCE the answer is then
     * CONNECT_RESPONSE, and a disconnect leaves the QP alone.
     */
    Call connect(int qpn, ConnectOptions options);

    /** {@code rdma_accept}, with the attached QP. It fails with EINVAL if an InfiniBand peer has withdrawn. */
    Call accept(ConnectOptions options);

    /** {@code rdma_accept}, for a QP that the application moves by itself. */
    Call accept(int qpn, ConnectOptions options);

    /** {@code rdma_reject}. */
    Call reject(Bytes privateData);

    /** {@code rdma_init_qp_attr}: what takes a QP of this type to INIT, RTR or RTS. */
    QpAttributes initQpAttributes(QpState state, QpType type);

    /** {@code rdma_establish}: answers a CONNECT_RESPONSE. No event follows at this end. */
    void establish();

    /** {@code rdma_notify}: data has shown that the peer is ready. Fails with EISCONN if that was known. */
    void notifyEstablished();

    /** {@code rdma_disconnect}. It also answers the peer's, which on InfiniBand and RoCE waits until then. */
    void disconnect();

    /** {@code RDMA_OPTION_ID_TOS}: on RoCE, the TOS byte of the connection's data. */
    void setTos(int tos);

    /** {@code RDMA_OPTION_ID_ACK_TIMEOUT}: 4.096 us times two to this power. */
    void setAckTimeout(int exponent);

    /** {@code RDMA_OPTION_ID_REUSEADDR}: ids that all say so may share a port, until one of them listens. */
    void setReuseAddress(boolean reuse);

    /** {@code rdma_migrate_id}. Its events that wait go with it. */
    void migrate(CmChannel channel);

    /**
     * {@code rdma_join_multicast}. Taking the MULTICAST_JOIN that follows attaches the id's QP to the group, unless it
     * is only to send.
     */
    void join(Ipv4Address group, boolean sendOnly);

    /** {@code rdma_leave_multicast}. Fails with EADDRNOTAVAIL if it has not joined. */
    void leave(Ipv4Address group);

    /** {@code rdma_destroy_id}. Its events that wait are dropped, and a peer is rejected or disconnected. */
    void destroy();
}
