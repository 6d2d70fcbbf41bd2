package io.qpsim.streams.internal.inspect.ib;

import io.qpsim.config.internal.Units;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.CmMessage.Part;
import io.qpsim.streams.internal.codec.ib.IpCmHeader;
import io.qpsim.streams.internal.inspect.capture.Address;
import io.qpsim.streams.internal.inspect.capture.Carried;
import io.qpsim.streams.internal.inspect.story.Connections;
import io.qpsim.streams.internal.inspect.story.End;
import io.qpsim.streams.internal.inspect.story.Totals;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the messages of InfiniBand's connection manager into the stories of their connections. */
final class CmExchanges {
    private static final int MOST_IDS = 1 << 16;
    private static final int XRC = 3;

    /** A communication id, which its owner chose. */
    private record Id(Address owner, Address peer, int id) {}

    /** The flow to an id's QP. Its first frame tells it from a later one to the same QP. */
    private record Named(Connections.Key key, int firstFrame, boolean xrc) {}

    private final Connections connections;
    private final Totals totals;
    private final Map<Id, Named> ids = new LinkedHashMap<>();

    CmExchanges(Connections connections, Totals totals) {
        this.connections = connections;
        this.totals = totals;
    }

    /** Returns a flow of the message's connection, or null if it has none or the REQ of that is not in the capture. */
    @Nullable
    QpFlow accept(int frame, Carried.Ib carried, CmMessage message) {
        if (message.kind().isSidr()) {
            return null;
        }
        Address from = carried.source();
        Address to = carried.destination();
        Id ownId = new Id(from, to, message.getInt(Part.LOCAL_ID));
        Named peerName = ids.get(new Id(to, from, message.getInt(Part.REMOTE_ID)));
        QpFlow own = flowOf(ids.get(ownId));
        QpFlow peer = message.kind() == CmMessage.Kind.REQ ? null : flowOf(peerName);
        boolean opens = message.kind() == CmMessage.Kind.REQ || message.kind() == CmMessage.Kind.REP;
        QpFlow later = opens || own != null || peer != null ? null : successorOf(ids.get(ownId), peerName);
        if (later != null) {
            later.journal.event(frame, from + " sends " + describe(message) + ", for the QP's earlier connection");
            return later;
        }
        String text = from + " sends " + (opens && own != null ? message.kind() + " again" : describe(message));
        if (own == null && message.kind() == CmMessage.Kind.REQ) {
            own = name(ownId, message.getInt(Part.REQ_QPN), message.get(Part.REQ_TRANSPORT) == XRC, frame, carried);
            own.announce(true, message.getInt(Part.REQ_STARTING_PSN), mtuOf(message));
        } else if (own == null
                && message.kind() == CmMessage.Kind.REP
                && peerName != null
                && peer != null
                && !peer.isPaired()) {
            own = name(
                    ownId, message.getInt(peerName.xrc ? Part.REP_EECN : Part.REP_QPN), peerName.xrc, frame, carried);
            own.announce(false, message.getInt(Part.REP_STARTING_PSN), 0);
            own.pairWith(peer);
        } else if (own == null && peer == null && message.kind() == CmMessage.Kind.DREQ) {
            peer = (QpFlow) connections.get(QpFlow.keyOf(from, End.qp(to, message.getInt(Part.DREQ_QPN))));
            if (peer != null) {
                remember(ownId, new Named(peer.key, peer.firstFrame, false));
            }
        }
        QpFlow flow = own == null ? peer : own;
        if (flow != null) {
            flow.journal.event(frame, text);
            if (message.kind() == CmMessage.Kind.REJ || message.kind() == CmMessage.Kind.DREQ) {
                flow.end((message.kind() == CmMessage.Kind.REJ ? "rejected" : "disconnected") + " by " + from
                        + " in frame " + frame);
            }
        }
        return flow;
    }

    static String describe(CmMessage message) {
        return switch (message.kind()) {
            case REQ ->
                "REQ: " + service(message.get(Part.REQ_SERVICE_ID)) + ", first PSN "
                        + message.get(Part.REQ_STARTING_PSN)
                        + ", path MTU " + mtuOf(message)
                        + depths(message, Part.REQ_RESPONDER_RESOURCES, Part.REQ_INITIATOR_DEPTH)
                        + ", " + message.get(Part.REQ_RETRY_COUNT) + " retries";
            case REP ->
                "REP: first PSN " + message.get(Part.REP_STARTING_PSN)
                        + depths(message, Part.REP_RESPONDER_RESOURCES, Part.REP_INITIATOR_DEPTH);
            case REJ -> "REJ: reason " + message.get(Part.REJ_REASON) + reason(message.getInt(Part.REJ_REASON));
            case MRA -> "MRA: asks for " + Units.format(4096L << message.get(Part.MRA_SERVICE_TIMEOUT)) + " to answer";
            case SIDR_REQ -> "SIDR_REQ: " + service(message.serviceId()) + ends(message);
            case SIDR_REP ->
                "SIDR_REP: "
                        + switch (message.getInt(Part.SIDR_REP_STATUS)) {
                            case 0 ->
                                "QP 0x%x, Q_Key 0x%x"
                                        .formatted(message.get(Part.SIDR_REP_QPN), message.get(Part.SIDR_REP_Q_KEY));
                            case 1 -> "status 1, nothing listens on that service";
                            case 2 -> "status 2, the application refused";
                            default -> "status " + message.get(Part.SIDR_REP_STATUS);
                        };
            case RTU, DREQ, DREP -> message.kind().toString();
        };
    }

    private QpFlow name(Id id, int qp, boolean xrc, int frame, Carried.Ib carried) {
        QpFlow flow =
                new QpFlow(QpFlow.keyOf(id.peer, End.qp(id.owner, qp)), frame, carried.link(), connections, totals);
        if (connections.get(flow.key) instanceof QpFlow earlier) {
            earlier.supersede(frame);
        }
        connections.add(flow);
        remember(id, new Named(flow.key, frame, xrc));
        return flow;
    }

    private void remember(Id id, Named named) {
        ids.put(id, named);
        if (ids.size() > MOST_IDS) {
            ids.remove(ids.keySet().iterator().next());
        }
    }

    private @Nullable QpFlow flowOf(@Nullable Named named) {
        return named != null && connections.get(named.key) instanceof QpFlow flow && flow.firstFrame == named.firstFrame
                ? flow
                : null;
    }

    /** The connection that has taken the place of an id's, as a REQ does even if it is then rejected as stale. */
    private @Nullable QpFlow successorOf(@Nullable Named own, @Nullable Named peer) {
        for (Named named :
                Stream.concat(Stream.ofNullable(own), Stream.ofNullable(peer)).toList()) {
            if (connections.get(named.key) instanceof QpFlow flow && flow.isManaged()) {
                return flow;
            }
        }
        return null;
    }

    /** On InfiniBand nothing else shows the IP addresses. */
    private static String ends(CmMessage request) {
        if (!IpCmHeader.isIn(request)) {
            return "";
        }
        IpCmHeader header = IpCmHeader.in(request);
        return " of " + Address.of(header.destination()) + ", from port " + header.sourcePort() + " of "
                + Address.of(header.source());
    }

    /** 0 for a reserved code. */
    private static int mtuOf(CmMessage req) {
        int code = req.getInt(Part.REQ_MTU);
        return code < 1 || code > 5 ? 0 : 128 << code;
    }

    private static String service(long id) {
        return IpCmHeader.isOfRdmaCm(id) ? "port " + (id & 0xFFFF) : "service 0x" + Long.toHexString(id);
    }

    private static String depths(CmMessage message, Part inbound, Part outbound) {
        return ", IRD " + message.get(inbound) + ", ORD " + message.get(outbound);
    }

    private static String reason(int number) {
        return switch (number) {
            case 1 -> ", no QP is available";
            case 3 -> ", no resources are available";
            case 4 -> ", the sender timed out";
            case 5 -> ", the request is not supported";
            case 6 -> ", the communication id is unknown";
            case 8 -> ", nothing listens on that service";
            case 9 -> ", the transport is wrong";
            case 10 -> ", the connection is stale";
            case 26 -> ", the path MTU is not supported";
            case 27 -> ", there are too few responder resources";
            case 28 -> ", the application refused";
            default -> "";
        };
    }
}
