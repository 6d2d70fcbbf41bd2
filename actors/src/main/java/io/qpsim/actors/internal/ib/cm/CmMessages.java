package io.qpsim.actors.internal.ib.cm;

import static io.qpsim.streams.internal.codec.ib.CmMessage.Kind;
import static io.qpsim.streams.internal.codec.ib.CmMessage.Part;

import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;

/** Builds the connection manager's messages, and reads from them what a QP needs. */
final class CmMessages {
    static final int TIMEOUT = 4;
    static final int BAD_COMMUNICATION_ID = 6;
    static final int NO_LISTENER = 8;
    static final int BAD_MTU = 26;
    static final int REFUSED = 28;
    /** rdma_cm's: 4.3 s, fifteen times more. */
    static final int CM_TIMEOUT = 20;

    static final int CM_RETRIES = 15;
    /** rdma_cm's TCP port space. */
    static final long PORT_SPACE = 0x0106_0000L;

    /** What one end brings. The starting PSN is the first that it expects to <em>receive</em>. */
    record End(int qpn, QpType type, boolean onSrq, int startingPsn, Offer offer, ConnectOptions options) {}

    private CmMessages() {}

    static CmMessage request(IbPort port, PortAddress local, PortAddress peer, End end) {
        boolean xrc = end.type == QpType.XRC_SEND || end.type == QpType.XRC_RECV;
        long prefix = port.isNative() ? 0xFE80L << 48 : 0;
        return CmMessage.of(
                        Kind.REQ, Bytes.wrap(new byte[CmMessage.RDMA_CM_HEADER]).concat(end.offer.privateData()))
                .with(Part.REQ_SERVICE_ID, PORT_SPACE + peer.port())
                .with(Part.REQ_GUID, guidOf(port, local.address()))
                .with(Part.REQ_QPN, end.qpn)
                .with(Part.REQ_RESPONDER_RESOURCES, end.offer.ird())
                .with(Part.REQ_INITIATOR_DEPTH, end.offer.ord())
                .with(Part.REQ_REMOTE_CM_TIMEOUT, CM_TIMEOUT)
                .with(Part.REQ_LOCAL_CM_TIMEOUT, CM_TIMEOUT)
                .with(Part.REQ_MAX_CM_RETRIES, CM_RETRIES)
                .with(Part.REQ_TRANSPORT, xrc ? 3 : end.type == QpType.UC ? 1 : 0)
                .with(Part.REQ_EXTENDED_TRANSPORT, xrc ? 1 : 0)
                .with(Part.REQ_SRQ, end.onSrq ? 1 : 0)
                .with(Part.REQ_FLOW_CONTROL, 1)
                .with(Part.REQ_STARTING_PSN, end.startingPsn)
                .with(Part.REQ_RETRY_COUNT, end.options.retryCount())
                .with(Part.REQ_RNR_RETRY, end.options.rnrRetry())
                .with(Part.REQ_P_KEY, IbPacket.DEFAULT_P_KEY)
                .with(
                        Part.REQ_MTU,
                        Integer.numberOfTrailingZeros(end.options.pathMtu().orElse(port.pathMtu())) - 7)
                .with(Part.REQ_LOCAL_LID, port.lidOf(local.address()))
                .with(Part.REQ_REMOTE_LID, port.lidOf(peer.address()))
                .with(Part.REQ_LOCAL_GID_PREFIX, prefix)
                .with(Part.REQ_LOCAL_GUID, guidOf(port, local.address()))
                .with(Part.REQ_REMOTE_GID_PREFIX, prefix)
                .with(Part.REQ_REMOTE_GUID, guidOf(port, peer.address()))
                .with(Part.REQ_HOP_LIMIT, port.isNative() ? 0 : 64)
                .with(Part.REQ_SUBNET_LOCAL, port.isNative() ? 1 : 0)
                .with(Part.REQ_ACK_TIMEOUT, end.options.timeout())
                .with(Part.REQ_IP_VERSION, 4)
                .with(Part.REQ_SOURCE_PORT, local.port())
                .with(Part.REQ_SOURCE_IP, local.address().bits())
                .with(Part.REQ_DESTINATION_IP, peer.address().bits());
    }

    /** An XRC target's number goes in the EECN field. */
    static CmMessage reply(IbPort port, CmMessage request, End end) {
        boolean xrc = isXrc(request);
        return CmMessage.of(Kind.REP, end.offer.privateData())
                .with(xrc ? Part.REP_EECN : Part.REP_QPN, end.qpn)
                .with(Part.REP_SRQ, (xrc || end.onSrq) ? 1 : 0)
                .with(Part.REP_STARTING_PSN, end.startingPsn)
                .with(Part.REP_RESPONDER_RESOURCES, end.offer.ird())
                .with(Part.REP_INITIATOR_DEPTH, Math.min(end.offer.ord(), request.getInt(Part.REQ_RESPONDER_RESOURCES)))
                .with(Part.REP_FLOW_CONTROL, 1)
                .with(Part.REP_RNR_RETRY, end.options.rnrRetry())
                .with(Part.REP_GUID, guidOf(port, port.port().address()));
    }

    static CmMessage rejection(Kind of, int reason, Bytes privateData) {
        return CmMessage.of(Kind.REJ, privateData)
                .with(Part.REJ_MESSAGE, of == Kind.REQ ? 0 : of == Kind.REP ? 1 : 2)
                .with(Part.REJ_REASON, reason);
    }

    /** For a message that has no endpoint to answer it. */
    static CmMessage answering(CmMessage question, CmMessage answer) {
        return answer.with(Part.TRANSACTION_ID, question.get(Part.TRANSACTION_ID))
                .with(Part.REMOTE_ID, question.get(Part.LOCAL_ID))
                .with(Part.LOCAL_ID, question.kind() == Kind.REQ ? 0 : question.get(Part.REMOTE_ID));
    }

    static boolean hasLegalMtu(CmMessage request) {
        return request.get(Part.REQ_MTU) >= 1 && request.get(Part.REQ_MTU) <= 5;
    }

    static boolean fits(CmMessage request, QpType type) {
        return type
                == (isXrc(request) ? QpType.XRC_RECV : request.get(Part.REQ_TRANSPORT) == 1 ? QpType.UC : QpType.RC);
    }

    /** The peer's message as an application is shown it: the depths that would suit the peer. */
    static Offer shown(CmMessage peers) {
        return switch (peers.kind()) {
            case REQ ->
                new Offer(
                        peers.privateData().from(CmMessage.RDMA_CM_HEADER),
                        peers.getInt(Part.REQ_INITIATOR_DEPTH),
                        peers.getInt(Part.REQ_RESPONDER_RESOURCES));
            case REP ->
                new Offer(
                        peers.privateData(),
                        peers.getInt(Part.REP_INITIATOR_DEPTH),
                        peers.getInt(Part.REP_RESPONDER_RESOURCES));
            case MRA, REJ, RTU, DREQ, DREP -> new Offer(peers.privateData(), 0, 0);
        };
    }

    static int peerQpn(CmMessage request, CmMessage reply, boolean active) {
        return active ? reply.getInt(isXrc(request) ? Part.REP_EECN : Part.REP_QPN) : request.getInt(Part.REQ_QPN);
    }

    /** rdma_cm leaves {@code min_rnr_timer} at 0, which is 655 ms. */
    static QpAttributes attributes(CmMessage request, CmMessage reply, Ipv4Address peer, boolean active) {
        long requestPsn = request.get(Part.REQ_STARTING_PSN);
        long replyPsn = reply.get(Part.REP_STARTING_PSN);
        return QpAttributes.NONE
                .withPeer(peer)
                .with(QpAttribute.DEST_QPN, peerQpn(request, reply, active))
                .with(QpAttribute.RQ_PSN, active ? requestPsn : replyPsn)
                .with(QpAttribute.SQ_PSN, active ? replyPsn : requestPsn)
                .with(QpAttribute.PATH_MTU, 128L << request.get(Part.REQ_MTU))
                .with(QpAttribute.TIMEOUT, request.get(Part.REQ_ACK_TIMEOUT))
                .with(QpAttribute.RETRY_CNT, request.get(Part.REQ_RETRY_COUNT))
                .with(QpAttribute.RNR_RETRY, active ? reply.get(Part.REP_RNR_RETRY) : request.get(Part.REQ_RNR_RETRY))
                .with(QpAttribute.MIN_RNR_TIMER, 0)
                .with(
                        QpAttribute.MAX_DEST_RD_ATOMIC,
                        active ? request.get(Part.REQ_RESPONDER_RESOURCES) : reply.get(Part.REP_RESPONDER_RESOURCES))
                .with(
                        QpAttribute.MAX_QP_RD_ATOMIC,
                        active
                                ? Math.min(
                                        request.get(Part.REQ_INITIATOR_DEPTH), reply.get(Part.REP_RESPONDER_RESOURCES))
                                : reply.get(Part.REP_INITIATOR_DEPTH));
    }

    private static boolean isXrc(CmMessage request) {
        return request.get(Part.REQ_TRANSPORT) == 3;
    }

    /** On RoCE, the second half of the GID {@code ::ffff:a.b.c.d}. */
    private static long guidOf(IbPort port, Ipv4Address host) {
        return (port.isNative() ? 0x0200_0000L : 0xFFFFL) << 32 | Integer.toUnsignedLong(host.bits());
    }
}
