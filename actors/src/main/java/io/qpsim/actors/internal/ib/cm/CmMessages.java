package io.qpsim.actors.internal.ib.cm;

import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.ib.device.Hca;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.CmMessage.Kind;
import io.qpsim.streams.internal.codec.ib.CmMessage.Part;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.IpCmHeader;
import io.qpsim.streams.internal.codec.ib.Route;
import io.qpsim.streams.internal.port.Addresses;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpType;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.function.Function;

/** Builds the connection manager's messages, and reads from them what a QP needs. */
final class CmMessages {
    static final int TIMEOUT = 4;

    static final int NO_LISTENER = 8;
    static final int STALE_CONNECTION = 10;
    static final int BAD_MTU = 26;
    static final int REFUSED = 28;

    static final int SIDR_NO_LISTENER = 1;
    static final int SIDR_REFUSED = 2;

    /** rdma_cm's: 4.3 s, fifteen times more. */
    static final int CM_TIMEOUT = 20;

    static final int CM_RETRIES = 15;

    /** What rdma_cm's MRAs ask for: 69 s. */
    private static final int SERVICE_TIMEOUT = 24;

    private static final int XRC = 3;
    private static final int PERMISSIVE_LID = 0xFFFF;

    /** What one end brings. The starting PSN is the first that it expects to <em>receive</em>. */
    record End(EndpointCommand.LocalQp qp, int startingPsn, Offer offer, ConnectOptions options) {}

    private CmMessages() {}

    static long serviceId(PortSpace space, int port) {
        return port
                + switch (space) {
                    case TCP -> 0x0106_0000L;
                    case UDP -> 0x0111_0000L;
                    case IB -> 0x013F_0000L;
                };
    }

    /** A REQ; or for a UD QP, a SIDR_REQ. */
    static CmMessage request(Hca hca, PortSpace space, PortAddress local, PortAddress peer, End end) {
        Function<Ipv4Address, Gid> ip = end.options.isOverIpv6() ? Addresses::ipv6Of : Gid::of;
        Bytes data = new IpCmHeader(local.port(), ip.apply(local.address()), ip.apply(peer.address()))
                .encode()
                .concat(end.offer.privateData());
        if (end.qp.type() == QpType.UD) {
            return CmMessage.of(Kind.SIDR_REQ, data)
                    .with(Part.SIDR_REQ_P_KEY, IbPacket.DEFAULT_P_KEY)
                    .with(Part.SIDR_REQ_SERVICE_ID, serviceId(space, peer.port()));
        }
        Addresses addresses = hca.port.addresses();
        boolean isNative = addresses.isNative();
        boolean xrc = end.qp.type() == QpType.XRC_SEND || end.qp.type() == QpType.XRC_RECV;
        Gid own = isNative ? addresses.gidsOf(local.address()).get(0) : ip.apply(local.address());
        Gid other = isNative ? addresses.gidsOf(peer.address()).get(0) : ip.apply(peer.address());
        int usualTimeout = isNative
                ? hca.profile.ib().nativeAckTimeout()
                : hca.profile.ib().roceAckTimeout();
        return CmMessage.of(Kind.REQ, data)
                .with(Part.REQ_SERVICE_ID, serviceId(space, peer.port()))
                .with(Part.REQ_GUID, addresses.guidOf(local.address()))
                .with(Part.REQ_QPN, end.qp.number())
                .with(Part.REQ_RESPONDER_RESOURCES, end.offer.ird())
                .with(Part.REQ_INITIATOR_DEPTH, end.offer.ord())
                .with(Part.REQ_REMOTE_CM_TIMEOUT, CM_TIMEOUT)
                .with(Part.REQ_LOCAL_CM_TIMEOUT, CM_TIMEOUT)
                .with(Part.REQ_MAX_CM_RETRIES, CM_RETRIES)
                .with(Part.REQ_TRANSPORT, xrc ? XRC : end.qp.type() == QpType.UC ? 1 : 0)
                .with(Part.REQ_EXTENDED_TRANSPORT, xrc ? 1 : 0)
                .with(Part.REQ_SRQ, end.qp.onSrq() ? 1 : 0)
                .with(Part.REQ_FLOW_CONTROL, 1)
                .with(Part.REQ_STARTING_PSN, end.startingPsn)
                .with(Part.REQ_RETRY_COUNT, end.options.retryCount())
                .with(Part.REQ_RNR_RETRY, end.options.rnrRetry())
                .with(Part.REQ_P_KEY, IbPacket.DEFAULT_P_KEY)
                .with(
                        Part.REQ_MTU,
                        Integer.numberOfTrailingZeros(end.options.pathMtu().orElse(hca.port.pathMtu())) - 7)
                .with(Part.REQ_LOCAL_LID, isNative ? addresses.lidOf(local.address()) : PERMISSIVE_LID)
                .with(Part.REQ_REMOTE_LID, isNative ? addresses.lidOf(peer.address()) : PERMISSIVE_LID)
                .with(Part.REQ_LOCAL_GID_PREFIX, own.prefix())
                .with(Part.REQ_LOCAL_GUID, own.interfaceId())
                .with(Part.REQ_REMOTE_GID_PREFIX, other.prefix())
                .with(Part.REQ_REMOTE_GUID, other.interfaceId())
                .with(Part.REQ_TRAFFIC_CLASS, isNative ? 0 : end.options.tos())
                .with(Part.REQ_HOP_LIMIT, isNative ? 0 : Route.RoceV2.TTL)
                .with(Part.REQ_SUBNET_LOCAL, isNative ? 1 : 0)
                .with(Part.REQ_ACK_TIMEOUT, end.options.hasTimeout() ? end.options.timeout() : usualTimeout);
    }

    /** An XRC target's number goes in the EECN field. */
    static CmMessage reply(long guid, CmMessage request, End end) {
        if (request.kind().isSidr()) {
            return sidrReply(request, 0, end.offer.privateData())
                    .with(Part.SIDR_REP_QPN, end.qp.number())
                    .with(Part.SIDR_REP_Q_KEY, end.qp.qkey());
        }
        boolean xrc = isXrc(request);
        return CmMessage.of(Kind.REP, end.offer.privateData())
                .with(xrc ? Part.REP_EECN : Part.REP_QPN, end.qp.number())
                .with(Part.REP_SRQ, (xrc || end.qp.onSrq()) ? 1 : 0)
                .with(Part.REP_STARTING_PSN, end.startingPsn)
                .with(Part.REP_RESPONDER_RESOURCES, end.offer.ird())
                .with(Part.REP_INITIATOR_DEPTH, end.offer.ord())
                .with(Part.REP_FLOW_CONTROL, 1)
                .with(Part.REP_RNR_RETRY, end.options.rnrRetry())
                .with(Part.REP_GUID, guid);
    }

    static CmMessage sidrReply(CmMessage request, int status, Bytes privateData) {
        return CmMessage.of(Kind.SIDR_REP, privateData)
                .with(Part.TRANSACTION_ID, request.get(Part.TRANSACTION_ID))
                .with(Part.LOCAL_ID, request.get(Part.LOCAL_ID))
                .with(Part.SIDR_REP_STATUS, status)
                .with(Part.SIDR_REP_SERVICE_ID, request.serviceId());
    }

    static CmMessage rejection(Kind of, int reason, Bytes privateData) {
        return CmMessage.of(Kind.REJ, privateData)
                .with(Part.REJ_MESSAGE, codeOf(of))
                .with(Part.REJ_REASON, reason);
    }

    /** The peer knows no id of its own for us yet, and finds the request by our GUID. */
    static CmMessage withdrawal(CmMessage request) {
        return rejection(Kind.REJ, TIMEOUT, Bytes.EMPTY)
                .with(Part.REJ_INFO_LENGTH, Long.BYTES)
                .with(Part.REJ_INFO, request.get(Part.REQ_GUID));
    }

    static CmMessage askingForTime(Kind toAnswer) {
        return CmMessage.of(Kind.MRA, Bytes.EMPTY)
                .with(Part.MRA_MESSAGE, codeOf(toAnswer))
                .with(Part.MRA_SERVICE_TIMEOUT, SERVICE_TIMEOUT);
    }

    /** How a REJ or an MRA names the message that it answers. */
    static int codeOf(Kind kind) {
        return kind == Kind.REQ ? 0 : kind == Kind.REP ? 1 : 2;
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
        if (request.kind().isSidr()) {
            return type == QpType.UD;
        }
        return type
                == (isXrc(request) ? QpType.XRC_RECV : request.get(Part.REQ_TRANSPORT) == 1 ? QpType.UC : QpType.RC);
    }

    /** The peer's message as an application is shown it: the depths that would suit the peer. */
    static Offer shown(CmMessage peers) {
        return switch (peers.kind()) {
            case REQ ->
                new Offer(
                        peers.privateData().from(IpCmHeader.SIZE),
                        peers.getInt(Part.REQ_INITIATOR_DEPTH),
                        peers.getInt(Part.REQ_RESPONDER_RESOURCES));
            case REP ->
                new Offer(
                        peers.privateData(),
                        peers.getInt(Part.REP_INITIATOR_DEPTH),
                        peers.getInt(Part.REP_RESPONDER_RESOURCES));
            case SIDR_REQ -> new Offer(peers.privateData().from(IpCmHeader.SIZE), 0, 0);
            case MRA, REJ, RTU, DREQ, DREP, SIDR_REP -> new Offer(peers.privateData(), 0, 0);
        };
    }

    /** That of the sender of a REQ or a REP. Only an XRC target has its number in the EECN field. */
    static int qpnOf(CmMessage message) {
        return message.kind() == Kind.REQ
                ? message.getInt(Part.REQ_QPN)
                : Math.max(message.getInt(Part.REP_QPN), message.getInt(Part.REP_EECN));
    }

    /** Both ends take the path of the request. */
    static AddressVector pathOf(CmMessage request, Addresses addresses, Ipv4Address peer) {
        if (addresses.isNative() || request.kind().isSidr()) {
            return addresses.isNative() || !isOverIpv6(request)
                    ? addresses.pathTo(peer)
                    : addresses.pathTo(peer, Addresses.IPV6_INDEX);
        }
        AddressVector path = addresses.pathTo(peer, isOverIpv6(request) ? Addresses.IPV6_INDEX : Addresses.IPV4_INDEX);
        return new AddressVector(
                peer, path.lid(), path.global().map(route -> route.inClass(request.getInt(Part.REQ_TRAFFIC_CLASS))));
    }

    /** What the peer's REQ or REP says to this end's QP. rdma_cm leaves {@code min_rnr_timer} at 0, which is 655 ms. */
    static QpAttributes attributes(CmMessage request, CmMessage peers, int ownStartingPsn) {
        boolean active = peers.kind() == Kind.REP;
        Offer shown = shown(peers);
        return QpAttributes.NONE
                .with(QpAttribute.DEST_QPN, qpnOf(peers))
                .with(QpAttribute.RQ_PSN, ownStartingPsn)
                .with(QpAttribute.SQ_PSN, peers.get(active ? Part.REP_STARTING_PSN : Part.REQ_STARTING_PSN))
                .with(QpAttribute.PATH_MTU, 128L << request.get(Part.REQ_MTU))
                .with(QpAttribute.TIMEOUT, request.get(Part.REQ_ACK_TIMEOUT))
                .with(QpAttribute.RETRY_CNT, request.get(Part.REQ_RETRY_COUNT))
                .with(QpAttribute.RNR_RETRY, peers.get(active ? Part.REP_RNR_RETRY : Part.REQ_RNR_RETRY))
                .with(QpAttribute.MIN_RNR_TIMER, 0)
                .with(QpAttribute.MAX_DEST_RD_ATOMIC, shown.ird())
                .with(QpAttribute.MAX_QP_RD_ATOMIC, shown.ord());
    }

    static boolean isXrc(CmMessage request) {
        return request.get(Part.REQ_TRANSPORT) == XRC;
    }

    private static boolean isOverIpv6(CmMessage request) {
        return IpCmHeader.in(request).isIpv6();
    }
}
