package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.named;
import static io.qpsim.actors.internal.process.Operations.plain;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.QueuePair;
import io.qpsim.wire.Gid;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Making, changing and destroying queue pairs. */
final class QpCalls {
    static final ObjectTable.Type<Qp> QP = new ObjectTable.Type<>(ObjectTable.Kind.QP, Qp.class);

    /** In the order of {@code NUMBERS} in {@code qp.c}. */
    private static final List<QpAttribute> NUMBERS = List.of(
            QpAttribute.EN_SQD_ASYNC_NOTIFY,
            QpAttribute.PKEY_INDEX,
            QpAttribute.PORT,
            QpAttribute.QKEY,
            QpAttribute.PATH_MTU,
            QpAttribute.TIMEOUT,
            QpAttribute.RETRY_CNT,
            QpAttribute.RNR_RETRY,
            QpAttribute.RQ_PSN,
            QpAttribute.MAX_QP_RD_ATOMIC,
            QpAttribute.MIN_RNR_TIMER,
            QpAttribute.SQ_PSN,
            QpAttribute.MAX_DEST_RD_ATOMIC,
            QpAttribute.DEST_QPN);

    /** A QP takes just what it was made for, though an adapter may round that up. */
    record Qp(QueuePair verbs, int maxSendSges, int maxRecvSges, int maxInline, Set<Gid> groups) {}

    private QpCalls() {}

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                named("create_qp", QpCalls::create),
                plain("open_qp", QpCalls::open),
                named("modify_qp", QpCalls::modify),
                named(
                        "query_qp",
                        (process, request) -> putAttributes(
                                Reply.of(),
                                process.objects.get(request.word(), QP).verbs.attributes())),
                named("destroy_qp", QpCalls::destroy),
                plain(
                        "attach_mcast",
                        (process, request) -> setMember(process.objects.get(request.word(), QP), request.gid(), true)),
                plain(
                        "detach_mcast",
                        (process, request) ->
                                setMember(process.objects.get(request.word(), QP), request.gid(), false)));
    }

    static void noteConnections(ProgramProcess process) {
        process.objects.all(QP).forEach(qp -> qp.verbs.connection().ifPresent(process.family.program.connections::add));
    }

    /** {@code get_qp_attributes}. */
    static Reply putAttributes(Reply reply, QpAttributes attributes) {
        reply.and(
                attributes.mask().stream().mapToLong(QpCalls::bitOf).sum(),
                attributes.state().map(Abi::numberOf).orElse(0),
                Abi.flagsOf(attributes.access().orElse(Set.of())));
        for (QpAttribute attribute : NUMBERS) {
            OptionalInt value = attributes.get(attribute);
            reply.and(
                    attribute == QpAttribute.PATH_MTU && value.isPresent()
                            ? Abi.mtuCode(value.getAsInt())
                            : value.orElse(0));
        }
        return Abi.putPath(reply, attributes.path());
    }

    /** {@code ibv_qp_attr_mask} has gaps for the alternate path and for the capacities. */
    private static long bitOf(QpAttribute attribute) {
        int place = Abi.numberOf(attribute);
        return 1L
                << (attribute == QpAttribute.DEST_QPN
                        ? 20
                        : place > Abi.numberOf(QpAttribute.MAX_QP_RD_ATOMIC) ? place + 1 : place);
    }

    private static Reply create(ProgramProcess process, Request request) {
        ObjectTable objects = process.objects;
        HostActor host = process.host;
        long address = request.word();
        DeviceCalls.Context context = objects.get(request.word(), DeviceCalls.CONTEXT);
        QpType type = Abi.qpType(request.number());
        long pd = request.word();
        long xrcd = request.word();
        long sendCq = request.word();
        long recvCq = request.word();
        long srq = request.word();
        String name = process.family.program.nextQpName(process);
        if (type == QpType.XRC_RECV) {
            Checks.require(xrcd != 0, Errno.EINVAL, "an XRC target needs an XRC domain");
            CompletionQueue unused = host.createCq(1);
            QpOptions options = QpOptions.of(unused, unused)
                    .inReset()
                    .withType(type)
                    .withXrcDomain(objects.get(xrcd, SrqCalls.XRCD));
            return add(process, address, context, new Qp(host.allocPd().createQp(name, options), 0, 0, 0, Set.of()));
        }
        boolean receives = type != QpType.XRC_SEND;
        Checks.require(
                pd != 0 && sendCq != 0 && (recvCq != 0 || !receives),
                Errno.EINVAL,
                "a QP needs a PD, and a CQ for each of its queues");
        QpOptions options = QpOptions.of(
                        objects.get(sendCq, CqCalls.CQ).verbs(),
                        objects.get(receives ? recvCq : sendCq, CqCalls.CQ).verbs())
                .inReset()
                .withType(type);
        options = request.flag() ? options.signalingAll() : options;
        options = options.withSendDepth(request.number());
        int recvDepth = request.number();
        boolean hasOwnReceives = receives && srq == 0;
        options = options.withRecvDepth(hasOwnReceives ? recvDepth : 0);
        options = receives && srq != 0
                ? options.withSrq(objects.get(srq, SrqCalls.SRQ).verbs())
                : options;
        int sendSges = request.number();
        int recvSges = request.number();
        int inline = request.number();
        Checks.requireWithin(sendSges, 0, host.device().maxSges(), "max_send_sge");
        Checks.requireWithin(hasOwnReceives ? recvSges : 0, 0, host.device().maxSges(), "max_recv_sge");
        Checks.requireWithin(inline, 0, host.device().maxInline(), "max_inline_data");
        QueuePair qp = objects.get(pd, MemoryCalls.PD).verbs().createQp(name, options);
        return add(
                process,
                address,
                context,
                new Qp(qp, Math.max(1, sendSges), Math.max(1, recvSges), inline, new LinkedHashSet<>(0)));
    }

    private static void open(ProgramProcess process, Request request) {
        long address = request.word();
        DeviceCalls.Context context = process.objects.get(request.word(), DeviceCalls.CONTEXT);
        QueuePair qp = process.objects.get(request.word(), SrqCalls.XRCD).openQp(request.number());
        add(process, address, context, new Qp(qp, 0, 0, 0, Set.of()));
    }

    private static Reply add(ProgramProcess process, long address, DeviceCalls.Context context, Qp qp) {
        process.contextOf.put(qp.verbs, context);
        process.objects.put(address, QP, qp, qp.verbs, () -> {
            qp.groups.forEach(qp.verbs::detach);
            qp.verbs.destroy();
        });
        return Reply.of(qp.verbs.address().qpn());
    }

    private static Answer modify(ProgramProcess process, Request request) {
        QueuePair qp = process.objects.get(request.word(), QP).verbs;
        long mask = request.word();
        Checks.require(
                (mask
                                & ~Stream.of(QpAttribute.values())
                                        .mapToLong(QpCalls::bitOf)
                                        .sum())
                        == 0,
                Errno.EOPNOTSUPP,
                "a QP has no alternate path and no rate limit, and cannot be resized");
        Predicate<QpAttribute> isGiven = attribute -> (mask & bitOf(attribute)) != 0;
        int state = request.number();
        int current = request.number();
        long access = request.word();
        QpAttributes changes = QpAttributes.NONE;
        changes = isGiven.test(QpAttribute.STATE) ? changes.withState(Abi.state(state)) : changes;
        changes = isGiven.test(QpAttribute.CUR_STATE) ? changes.withCurrentState(Abi.state(current)) : changes;
        changes = isGiven.test(QpAttribute.ACCESS_FLAGS) ? changes.withAccess(Abi.access(access)) : changes;
        for (QpAttribute attribute : NUMBERS) {
            long value = request.word();
            changes = isGiven.test(attribute) ? changes.with(attribute, valueOf(attribute, value)) : changes;
        }
        Answer moved = Answer.when(
                qp.modify(isGiven.test(QpAttribute.AV) ? changes.withPath(Abi.path(process.host, request)) : changes));
        boolean resets = changes.state().equals(Optional.of(QpState.RESET));
        // The provider libraries of real adapters do this, and rdma-core's tests count on it.
        return () -> moved.poll().map(reply -> {
            if (resets && reply.errno() == Errno.SUCCESS && process.objects.holds(qp)) {
                process.host.purgeCompletions(qp);
            }
            return reply;
        });
    }

    /** Linux cuts a PSN to its 24 bits. */
    private static long valueOf(QpAttribute attribute, long given) {
        if (attribute == QpAttribute.RQ_PSN || attribute == QpAttribute.SQ_PSN) {
            return given & 0xFF_FFFF;
        }
        return attribute == QpAttribute.PATH_MTU ? Abi.mtuBytes(given) : given;
    }

    private static Answer destroy(ProgramProcess process, Request request) {
        long address = request.word();
        QueuePair qp = process.objects.get(address, QP).verbs;
        Call call = qp.destroy();
        qp.connection().ifPresent(process.family.program.connections::add);
        process.objects.onDestroyed(address, QP);
        DeviceCalls.forget(process, qp);
        return Answer.when(call);
    }

    private static void setMember(Qp qp, Gid group, boolean isMember) {
        if (isMember) {
            qp.verbs.attach(group);
            qp.groups.add(group);
        } else {
            qp.verbs.detach(group);
            qp.groups.remove(group);
        }
    }
}
