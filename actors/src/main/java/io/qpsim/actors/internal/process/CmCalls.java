package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.destroying;
import static io.qpsim.actors.internal.process.Operations.named;
import static io.qpsim.actors.internal.process.Operations.plain;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.streams.internal.port.Addresses;
import io.qpsim.verbs.CmChannel;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmId;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.DeviceAttributes;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The calls of rdma_cm. */
final class CmCalls {
    private static final ObjectTable.Type<Id> ID = new ObjectTable.Type<>(ObjectTable.Kind.ID, Id.class);
    private static final ObjectTable.Type<Channel> CHANNEL =
            new ObjectTable.Type<>(ObjectTable.Kind.EVENT_CHANNEL, Channel.class);

    /** In place of a depth: the most that the adapter, and the request, allow. */
    private static final int MOST_DEPTH = 0xFF;

    private static final int MOST_RETRIES = 7;
    private static final int MOST_PRIVATE_DATA = 255;

    private static final class Channel {
        final CmChannel verbs;
        final Set<Id> ids = new LinkedHashSet<>();

        Channel(CmChannel verbs) {
            this.verbs = verbs;
        }
    }

    private static final class Id {
        final CmId verbs;
        Channel channel;
        Optional<CmEvent> request = Optional.empty();

        /** What the program has asked to be given back with each group's events. */
        final Map<Ipv4Address, Long> groups = new LinkedHashMap<>(0);

        Id(CmId verbs, Channel channel) {
            this.verbs = verbs;
            this.channel = channel;
            channel.ids.add(this);
        }

        void destroy() {
            channel.ids.remove(this);
            groups.keySet().forEach(verbs::leave);
            groups.clear();
            verbs.destroy();
        }
    }

    private CmCalls() {}

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                plain("create_event_channel", CmCalls::createChannel),
                destroying("destroy_event_channel", CHANNEL),
                named("get_cm_event", CmCalls::nextEvent),
                plain("acknowledged_twice", (process, request) -> {
                    throw new Misuse("an event that it had acknowledged before");
                }),
                plain("create_id", CmCalls::createId),
                destroying("destroy_id", ID),
                plain("migrate_id", CmCalls::migrate),
                named("query_route", (process, request) -> route(process.host, idOf(process, request))),
                plain("bind_addr", (process, request) -> idOf(process, request).bind(request.address())),
                plain(
                        "resolve_addr",
                        (process, request) ->
                                idOf(process, request).resolveAddress(request.address(), millis(request))),
                plain(
                        "resolve_route",
                        (process, request) -> idOf(process, request).resolveRoute(millis(request))),
                named(
                        "cm_listen",
                        (process, request) ->
                                Answer.when(idOf(process, request).listen(Math.max(0, request.number())))),
                plain("check_id", CmCalls::checkForQp),
                named(
                        "attach_qp",
                        (process, request) -> Answer.when(idOf(process, request)
                                .attach(process.objects
                                        .get(request.word(), QpCalls.QP)
                                        .verbs()))),
                named("cm_connect", (process, request) -> open(process, request, false)),
                named("cm_accept", (process, request) -> open(process, request, true)),
                named(
                        "reject",
                        (process, request) -> Answer.when(idOf(process, request).reject(request.bytes()))),
                plain("establish", (process, request) -> idOf(process, request).establish()),
                plain("notify", (process, request) -> idOf(process, request).notifyEstablished()),
                named("disconnect", CmCalls::disconnect),
                named(
                        "init_qp_attr",
                        (process, request) -> QpCalls.putAttributes(
                                Reply.of(),
                                idOf(process, request)
                                        .initQpAttributes(Abi.state(request.number()), Abi.qpType(request.number())))),
                plain(
                        "set_option",
                        (process, request) -> setOption(idOf(process, request), request.number(), request.number())),
                plain("join", CmCalls::join),
                plain("leave", CmCalls::leave));
    }

    private static CmId idOf(ProgramProcess process, Request request) {
        return process.objects.get(request.word(), ID).verbs;
    }

    private static Duration millis(Request request) {
        return Duration.ofMillis(Math.max(0, request.number()));
    }

    /** Closing a channel destroys the ids that are still on it. */
    private static void createChannel(ProgramProcess process, Request request) {
        long address = request.word();
        Channel channel = new Channel(process.host.createCmChannel());
        Descriptor descriptor = process.openChannel(request, channel.verbs::isReadable);
        process.objects.put(address, CHANNEL, channel, channel, () -> {
            List.copyOf(channel.ids).forEach(Id::destroy);
            channel.verbs.destroy();
            process.closeChannel(descriptor);
        });
    }

    private static void createId(ProgramProcess process, Request request) {
        long address = request.word();
        Channel channel = process.objects.get(request.word(), CHANNEL);
        PortSpace space = switch (request.number()) {
            case 0x106 -> PortSpace.TCP;
            case 0x111 -> PortSpace.UDP;
            case 0x13F -> PortSpace.IB;
            case 2 -> throw new VerbsException(Errno.EOPNOTSUPP, "there is no IPoIB");
            default -> throw new VerbsException(Errno.EINVAL, "the port space is unknown");
        };
        add(process, address, new Id(channel.verbs.createId(space), channel));
    }

    private static void add(ProgramProcess process, long address, Id id) {
        process.objects.put(address, ID, id, id.verbs, id::destroy);
    }

    private static void migrate(ProgramProcess process, Request request) {
        Id id = process.objects.get(request.word(), ID);
        Channel next = process.objects.get(request.word(), CHANNEL);
        id.verbs.migrate(next.verbs);
        id.channel.ids.remove(id);
        id.channel = next;
        next.ids.add(id);
    }

    /** Taking an event may move a QP first, which takes no time but needs the adapter's turn. */
    private static Answer nextEvent(ProgramProcess process, Request request) {
        Channel channel = process.objects.get(request.word(), CHANNEL);
        long spare = request.word();
        return () -> channel.verbs
                .poll()
                .map(event -> put(process, channel, event, spare))
                .or(() -> channel.verbs.isReadable() ? Optional.empty() : Optional.of(Reply.nothingYet()));
    }

    /** {@code rdma_get_cm_event} and {@code get_parameters}. The new id of a request gets the spare address. */
    private static Reply put(ProgramProcess process, Channel channel, CmEvent event, long spare) {
        long address = process.objects.addressOf(event.listener().or(event::id).orElseThrow());
        Id owner = process.objects.get(address, ID);
        process.family.program.connections.add(event.connection());

        if (event.listener().isPresent()) {
            Id child = new Id(event.id().orElseThrow(), channel);
            child.request = Optional.of(event);
            add(process, spare, child);
        }
        Bytes data = event.privateData();
        Reply reply = Reply.of(
                        Abi.numberOf(event.type()),
                        event.rejectReason().orElse(-event.status().number()),
                        address,
                        event.attributes().peer().map(owner.groups::get).orElse(0L))
                .and(data.slice(0, Math.min(data.length(), MOST_PRIVATE_DATA)))
                .and(Math.min(event.ird(), MOST_DEPTH), Math.min(event.ord(), MOST_DEPTH));
        return QpCalls.putAttributes(reply, event.attributes());
    }

    /** {@code refresh}. */
    private static Reply route(HostActor host, CmId id) {
        Reply reply = Reply.of()
                .and(id.local())
                .and(id.peer().orElse(new PortAddress(new Ipv4Address(0), 0)))
                .and(id.local().address().equals(host.address()));
        Addresses addresses = host.provider.addresses();
        List<Ipv4Address> ends =
                List.of(host.address(), id.peer().map(PortAddress::address).orElse(host.address()));
        ends.forEach(end -> reply.and(
                host.transport() == Transport.IB ? addresses.gidsOf(end).get(0) : Gid.of(end)));
        ends.forEach(end -> reply.and(addresses.lidOf(end)));
        return reply.and(Abi.mtuCode(host.port().activeMtu()));
    }

    private static void checkForQp(ProgramProcess process, Request request) {
        idOf(process, request);
        Optional<MemoryCalls.Pd> pd = process.objects.unlessNull(request.word(), MemoryCalls.PD);
        Optional<DeviceCalls.Context> context = process.objects.unlessNull(request.word(), DeviceCalls.CONTEXT);
        Checks.require(
                context.isPresent(), Errno.EINVAL, "the id has no device yet; bind it to an address, or resolve one");
        Checks.require(
                pd.isEmpty() || pd.get().context().equals(context.get()),
                Errno.EINVAL,
                "the PD is of another context than the id's; allocate it from id->verbs");
        Checks.require(!request.flag(), Errno.EINVAL, "the id has a QP");
    }

    private static Answer open(ProgramProcess process, Request request, boolean accepts) {
        Id id = process.objects.get(request.word(), ID);
        Optional<QpCalls.Qp> qp = process.objects.unlessNull(request.word(), QpCalls.QP);
        boolean hasQp = qp.isPresent();
        int qpn = request.number();
        DeviceAttributes device = process.host.device();
        ConnectOptions options = ConnectOptions.DEFAULTS
                .withIrd(depth(request.number(), device.maxIrd(), id.request.map(CmEvent::ird), "responder_resources"))
                .withOrd(depth(request.number(), device.maxOrd(), id.request.map(CmEvent::ord), "initiator_depth"))
                .withRetryCount(Math.min(request.number(), MOST_RETRIES))
                .withRnrRetry(Math.min(request.number(), MOST_RETRIES))
                .withPrivateData(request.bytes());
        if (accepts) {
            process.host.letSpeakFirst(
                    qp.map(own -> own.verbs().address().qpn()).orElse(qpn));
            return Answer.when(hasQp ? id.verbs.accept(options) : id.verbs.accept(qpn, options));
        }
        return Answer.when(hasQp ? id.verbs.connect(options) : id.verbs.connect(qpn, options));
    }

    private static int depth(int given, int limit, Optional<Integer> requested, String name) {
        if (given == MOST_DEPTH) {
            return Math.min(limit, requested.orElse(limit));
        }
        Checks.requireWithin(given, 0, limit, name);
        return given;
    }

    /** The call returns once its QP has moved, which the adapter does in its own turn. */
    private static Answer disconnect(ProgramProcess process, Request request) {
        idOf(process, request).disconnect();
        return Answer.afterTheAdapter(process.host);
    }

    private static void setOption(CmId id, int option, int value) {
        switch (option) {
            case 0 -> id.setTos(value);
            case 1 -> id.setReuseAddress(value != 0);
            case 2 -> Checks.require(value == 0, Errno.EOPNOTSUPP, "an id cannot be for IPv6 alone");
            case 3 -> id.setAckTimeout(value);
            default -> throw new VerbsException(Errno.ENOSYS, "the option " + option + " is unknown");
        }
    }

    private static void join(ProgramProcess process, Request request) {
        Id id = process.objects.get(request.word(), ID);
        Ipv4Address group = request.address().address();
        id.verbs.join(group, request.flag());
        id.groups.put(group, request.word());
    }

    private static void leave(ProgramProcess process, Request request) {
        Id id = process.objects.get(request.word(), ID);
        Ipv4Address group = request.address().address();
        id.verbs.leave(group);
        id.groups.remove(group);
    }
}
