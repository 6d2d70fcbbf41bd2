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
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.port.IbPort;
import io.qpsim.trace.Origin;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAddress;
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

    record Send(Ipv4Address peer, CmMessage mad, Origin origin, boolean again) implements Message {}

    record Listen(int port, Recipient<IbListener.Signal> listener) implements Message {}

    record Unlisten(int port, Recipient<IbListener.Signal> listener) implements Message {}

    /** An active endpoint asks for its communication id. */
    record Open(Recipient<IbEndpointActor.Signal> endpoint) implements Message {}

    record Forget(int id) implements Message {}

    /** What an endpoint is given: its communication id, and the first PSN that it will expect. */
    record Identity(int id, int startingPsn) implements IbEndpointActor.Signal {}

    private record Remote(Ipv4Address peer, int id) {}

    private record Entry(
            Recipient<IbEndpointActor.Signal> endpoint,
            @Nullable Remote requester) {}

    private final Hca hca;
    private final Dice dice;
    private final Map<Long, Recipient<IbListener.Signal>> services = new HashMap<>();
    private final Map<Integer, Entry> endpoints = new HashMap<>();
    private final Map<Remote, Recipient<IbEndpointActor.Signal>> requests = new HashMap<>();
    private int lastId;
    private int psn;

    public CmTable(Hca hca, Address<Message> self) {
        super(hca.site, self);
        this.hca = hca;
        dice = hca.site.dice("communication ids and PSNs");
        lastId = (int) dice.below(1 << 30);
    }

    @Override
    protected void start() {
        materialize(hca.pipeline);
    }

    @Override
    protected void handle(Message message) {
        if (message instanceof Arrived arrived) {
            IbPacket packet = arrived.incoming.packet();
            CmMessage.in(packet)
                    .filter(mad -> packet.getInt(IbField.Q_KEY) == CmMessage.Q_KEY)
                    .ifPresentOrElse(
                            mad -> route(arrived.incoming.from(), mad),
                            () -> note(
                                    hca.site.origin(),
                                    new WireEvent.Dropped(
                                            WireEvent.DropReason.NO_CONNECTION, List.of(Rules.PKT_5_SILENT_DROP))));
        } else if (message instanceof Send send) {
            send(send);
        } else if (message instanceof Listen listen) {
            tell(
                    listen.listener,
                    new IbListener.Bound(
                            services.putIfAbsent(CmMessages.PORT_SPACE + listen.port, listen.listener) == null));
        } else if (message instanceof Unlisten unlisten) {
            services.remove(CmMessages.PORT_SPACE + unlisten.port);
            tell(unlisten.listener, new IbListener.Unbound());
        } else if (message instanceof Open open) {
            tell(open.endpoint, add(new Entry(open.endpoint, null)));
        } else if (message instanceof Forget forget) {
            Optional.ofNullable(requireNonNull(endpoints.remove(forget.id)).requester)
                    .ifPresent(requests::remove);
        }
    }

    private void route(Ipv4Address peer, CmMessage mad) {
        Remote sender = new Remote(peer, mad.getInt(CmMessage.Part.LOCAL_ID));
        Entry named = mad.kind() == CmMessage.Kind.REQ ? null : endpoints.get(mad.getInt(CmMessage.Part.REMOTE_ID));
        // A requester that has had no REP knows no id of ours.
        Recipient<IbEndpointActor.Signal> endpoint = named != null ? named.endpoint : requests.get(sender);
        if (endpoint != null) {
            tell(endpoint, new IbEndpointActor.FromPeer(peer, mad));
            return;
        }
        switch (mad.kind()) {
            case REQ -> onRequest(sender, mad);
            case REP ->
                answer(
                        peer,
                        mad,
                        CmMessages.rejection(CmMessage.Kind.REP, CmMessages.BAD_COMMUNICATION_ID, Bytes.EMPTY));
            case DREQ -> answer(peer, mad, CmMessage.of(CmMessage.Kind.DREP, Bytes.EMPTY));
            case MRA, REJ, RTU, DREP ->
                note(hca.site.origin(), new WireEvent.Dropped(WireEvent.DropReason.NO_CONNECTION));
        }
    }

    private void onRequest(Remote sender, CmMessage request) {
        Recipient<IbListener.Signal> listener = services.get(request.get(CmMessage.Part.REQ_SERVICE_ID));
        if (listener == null || !CmMessages.hasLegalMtu(request)) {
            emit(
                    hca.site.origin(),
                    new HostEvent.Faulted(
                            listener == null ? "no listener has the REQ's port" : "the REQ's MTU is reserved",
                            List.of(Rules.CM_3_REJECT_REASON)));
            answer(
                    sender.peer,
                    request,
                    CmMessages.rejection(
                            CmMessage.Kind.REQ,
                            listener == null ? CmMessages.NO_LISTENER : CmMessages.BAD_MTU,
                            Bytes.EMPTY));
            return;
        }
        // The address is ours to make, so that a duplicate REQ finds the endpoint even before the listener has spawned
        // it.
        ProviderAddress<EndpointCommand, IbEndpointActor.Signal> endpoint = new ProviderAddress<>();
        requests.put(sender, endpoint.signals);
        tell(
                listener,
                new IbListener.Requested(sender.peer, request, endpoint, add(new Entry(endpoint.signals, sender))));
    }

    private Identity add(Entry entry) {
        endpoints.put(++lastId, entry);
        return new Identity(lastId, (int) dice.below(1 << 24));
    }

    private void answer(Ipv4Address peer, CmMessage question, CmMessage answer) {
        ConnectionId connection = question.kind() == CmMessage.Kind.REQ
                ? IbEndpointActor.connectionOf(question, peer, hca.site.port().address())
                : Pairs.between(
                        new QpAddress(peer, CmMessage.QP),
                        new QpAddress(hca.site.port().address(), CmMessage.QP));
        send(new Send(
                peer, CmMessages.answering(question, answer), hca.site.origin().withConnection(connection), false));
    }

    private void send(Send send) {
        hca.send(List.of(new IbPort.Outgoing(
                send.peer, new IbContent(send.mad.toPacket(psn++), 0), send.origin, send.again, cause(), null)));
    }
}
