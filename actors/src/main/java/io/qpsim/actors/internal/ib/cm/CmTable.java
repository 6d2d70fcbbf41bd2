package io.qpsim.actors.internal.ib.cm;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.Pairs;
import io.qpsim.actors.internal.adapter.ProviderAddress;
import io.qpsim.actors.internal.ib.device.Hca;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.config.internal.Rules;
import io.qpsim.streams.internal.codec.ib.CmMessage;
import io.qpsim.streams.internal.codec.ib.IbContent;
import io.qpsim.streams.internal.codec.ib.IbField;
import io.qpsim.streams.internal.codec.ib.IbPacket;
import io.qpsim.streams.internal.codec.ib.Route;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.port.Addresses;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAddress;
import io.qpsim.wire.AddressVector;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.WireEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** QP 1 of a device: sends the connection manager's datagrams, and finds each that arrives its listener or endpoint. */
public final class CmTable extends SimActor<CmTable.Message> {
    public sealed interface Message {}

    /** A packet that names none of the device's QPs. */
    public record Arrived(IbPort.Incoming incoming) implements Message {}

    record Send(AddressVector path, CmMessage mad, Origin origin, boolean again) implements Message {}

    record Listen(long service, Recipient<IbListener.Signal> listener) implements Message {}

    record Unlisten(long service, Recipient<IbListener.Signal> listener) implements Message {}

    /** An active endpoint asks for its communication id. */
    record Open(Recipient<IbEndpointActor.Signal> endpoint) implements Message {}

    /** A connection is over, so that its peer's id and QP may come again. */
    record Ended(int id) implements Message {}

    record Forget(int id) implements Message {}

    /** What an endpoint is given: its communication id, and the first PSN that it will expect. */
    record Identity(int id, int startingPsn) implements IbEndpointActor.Signal {}

    /** A peer's communication id, or the number of its QP. */
    private record Remote(Ipv4Address peer, int number) {}

    private static final class Entry {
        final Recipient<IbEndpointActor.Signal> endpoint;

        @Nullable
        Remote requester;

        @Nullable
        Remote peerQp;

        boolean awaitsReply;

        Entry(Recipient<IbEndpointActor.Signal> endpoint) {
            this.endpoint = endpoint;
        }
    }

    private final Hca hca;
    private final Dice dice;
    private final Map<Long, Recipient<IbListener.Signal>> services = new HashMap<>();
    private final Map<Integer, Entry> endpoints = new HashMap<>();
    private final Map<Remote, Entry> byRequester = new HashMap<>();
    private final Map<Remote, Entry> byPeerQp = new HashMap<>();
    private int lastId;
    private int psn;

    public CmTable(Hca hca, Address<Message> self) {
        super(hca.site, self);
        this.hca = hca;
        dice = hca.site.dice("communication ids and PSNs");
        lastId = (int) dice.below(1 << 30);
    }

    @Override
    protected void handle(Message message) {
        if (message instanceof Arrived arrived) {
            IbPacket packet = arrived.incoming.packet();
            CmMessage.in(packet)
                    .filter(mad -> packet.getInt(IbField.Q_KEY) == CmMessage.Q_KEY)
                    .ifPresentOrElse(
                            mad -> route(arrived.incoming, mad),
                            () -> note(
                                    hca.site.origin(),
                                    new WireEvent.Dropped(
                                            WireEvent.DropReason.NO_CONNECTION, List.of(Rules.PKT_5_SILENT_DROP))));
        } else if (message instanceof Send send) {
            send(send);
        } else if (message instanceof Listen listen) {
            tell(listen.listener, new IbListener.Bound(services.putIfAbsent(listen.service, listen.listener) == null));
        } else if (message instanceof Unlisten unlisten) {
            services.remove(unlisten.service);
            tell(unlisten.listener, new IbListener.Unbound());
        } else if (message instanceof Open open) {
            Entry entry = new Entry(open.endpoint);
            entry.awaitsReply = true;
            tell(open.endpoint, add(entry));
        } else if (message instanceof Ended ended) {
            forgetPeer(requireNonNull(endpoints.get(ended.id)));
        } else if (message instanceof Forget forget) {
            forgetPeer(requireNonNull(endpoints.remove(forget.id)));
        }
    }

    private void route(IbPort.Incoming incoming, CmMessage mad) {
        Remote sender = new Remote(incoming.from(), mad.getInt(CmMessage.Part.LOCAL_ID));
        Entry entry = switch (mad.kind()) {
            case REQ, SIDR_REQ -> byRequester.get(sender);
            case SIDR_REP -> endpoints.get(sender.number);
            // A requester that has had no REP knows no id of ours.
            case REJ ->
                Optional.ofNullable(endpoints.get(mad.getInt(CmMessage.Part.REMOTE_ID)))
                        .orElse(byRequester.get(sender));
            case MRA, REP, RTU, DREQ, DREP -> endpoints.get(mad.getInt(CmMessage.Part.REMOTE_ID));
        };
        if (entry == null) {
            onStray(incoming, mad, sender);
        } else if (mad.kind() != CmMessage.Kind.REP || !entry.awaitsReply || !isStale(incoming, mad)) {
            if (mad.kind() == CmMessage.Kind.REP && entry.awaitsReply) {
                entry.awaitsReply = false;
                notePeerQp(entry, sender.peer, mad);
            }
            tell(entry.endpoint, new IbEndpointActor.FromPeer(sender.peer, mad));
        }
    }

    private void onStray(IbPort.Incoming incoming, CmMessage mad, Remote sender) {
        switch (mad.kind()) {
            case REQ, SIDR_REQ -> onRequest(incoming, mad, sender);
            case DREQ ->
                answer(incoming, mad, CmMessages.answering(mad, CmMessage.of(CmMessage.Kind.DREP, Bytes.EMPTY)));
            case MRA, REP, REJ, RTU, DREP, SIDR_REP ->
                note(hca.site.origin(), new WireEvent.Dropped(WireEvent.DropReason.NO_CONNECTION));
        }
    }

    private void onRequest(IbPort.Incoming incoming, CmMessage request, Remote sender) {
        boolean sidr = request.kind().isSidr();
        if (!sidr && isStale(incoming, request)) {
            return;
        }
        Recipient<IbListener.Signal> listener = services.get(request.serviceId());
        if (listener == null) {
            refuse(
                    incoming,
                    request,
                    sidr ? CmMessages.SIDR_NO_LISTENER : CmMessages.NO_LISTENER,
                    "no listener has the " + request.kind() + "'s port");
        } else if (!sidr && !CmMessages.hasLegalMtu(request)) {
            refuse(incoming, request, CmMessages.BAD_MTU, "the REQ's MTU is reserved");
        } else {
            // The address is ours to make, so that a repeated request finds the endpoint before the listener has
            // spawned it.
            ProviderAddress<EndpointCommand, IbEndpointActor.Signal> address = new ProviderAddress<>();
            Entry entry = new Entry(address.signals);
            entry.requester = sender;
            byRequester.put(sender, entry);
            if (!sidr) {
                notePeerQp(entry, sender.peer, request);
            }
            tell(listener, new IbListener.Requested(sender.peer, request, address, add(entry)));
        }
    }

    /** As in {@code cm_match_req}: a REQ or a REP from a QP that has a connection is refused, and ends that too. */
    private boolean isStale(IbPort.Incoming incoming, CmMessage mad) {
        Entry older = byPeerQp.get(new Remote(incoming.from(), CmMessages.qpnOf(mad)));
        if (older != null) {
            refuse(
                    incoming,
                    mad,
                    CmMessages.STALE_CONNECTION,
                    "the " + mad.kind() + " is from a QP that still has a connection here");
            tell(older.endpoint, new IbEndpointActor.Stale());
        }
        return older != null;
    }

    private void notePeerQp(Entry entry, Ipv4Address peer, CmMessage mad) {
        Remote qp = new Remote(peer, CmMessages.qpnOf(mad));
        entry.peerQp = qp;
        byPeerQp.put(qp, entry);
    }

    private void forgetPeer(Entry entry) {
        entry.awaitsReply = false;
        byRequester.remove(entry.requester, entry);
        byPeerQp.remove(entry.peerQp, entry);
    }

    private Identity add(Entry entry) {
        endpoints.put(++lastId, entry);
        return new Identity(lastId, (int) dice.below(1 << 24));
    }

    private void refuse(IbPort.Incoming incoming, CmMessage mad, int reason, String why) {
        emit(hca.site.origin(), new HostEvent.Faulted(why, List.of(Rules.CM_3_REJECT_REASON)));
        answer(
                incoming,
                mad,
                mad.kind().isSidr()
                        ? CmMessages.sidrReply(mad, reason, Bytes.EMPTY)
                        : CmMessages.answering(mad, CmMessages.rejection(mad.kind(), reason, Bytes.EMPTY)));
    }

    private void answer(IbPort.Incoming incoming, CmMessage question, CmMessage answer) {
        Ipv4Address peer = incoming.from();
        Ipv4Address own = hca.site.port().address();
        Addresses addresses = hca.port.addresses();
        ConnectionId connection = question.kind() == CmMessage.Kind.REQ || question.kind() == CmMessage.Kind.SIDR_REQ
                ? IbEndpointActor.connectionOf(question, peer, own)
                : Pairs.between(new QpAddress(peer, CmMessage.QP), new QpAddress(own, CmMessage.QP));
        AddressVector path = incoming.frame().route() instanceof Route.RoceV2Ipv6
                ? addresses.pathBack(0, incoming.globalHeader())
                : addresses.pathTo(peer);
        send(new Send(path, answer, hca.site.origin().withConnection(connection), false));
    }

    private void send(Send send) {
        if (hca.port.reaches(send.path.host())) {
            IbPacket packet = send.mad.toPacket(psn++);
            hca.send(List.of(new IbPort.Outgoing(
                    hca.port.wayOf(packet, CmMessage.QP, send.path.host(), send.path),
                    new IbContent(packet, 0),
                    send.origin,
                    send.again,
                    cause(),
                    null)));
        } else {
            note(send.origin, hca.unreachable(send.path.host(), send.path));
            note(send.origin, new WireEvent.Dropped(WireEvent.DropReason.NO_CONNECTION));
        }
    }
}
