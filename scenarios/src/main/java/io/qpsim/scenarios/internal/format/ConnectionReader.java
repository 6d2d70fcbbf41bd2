package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;
import static io.qpsim.scenarios.internal.format.Payloads.*;

import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.steps.ConnectionStep;
import io.qpsim.scenarios.internal.steps.Expected;
import io.qpsim.scenarios.internal.steps.Template;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.PortSpace;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the steps of rdma_cm. */
final class ConnectionReader {
    private static final Key<String> LISTENER = Values.NAME.key("listener", "A listener of this host.");
    private static final Key<Integer> BACKLOG =
            Values.INTEGER.key("backlog", "How many requests may wait unseen (256).");
    private static final Key<Integer> IRD =
            Values.INTEGER.key("ird", "How many Reads and atomics the QP serves at once.");
    private static final Key<Integer> ORD =
            Values.INTEGER.key("ord", "How many Reads and atomics the QP may have outstanding.");
    private static final Key<Integer> RETRY_CNT = ModifyReader.RETRY_CNT.readBy(Values.INTEGER.parser());
    private static final Key<Integer> RNR_RETRY =
            Values.INTEGER.key("rnr_retry", "How often the peer may send again after an RNR NAK; 7 is for ever.");
    private static final Key<Integer> TIMEOUT = ModifyReader.TIMEOUT.readBy(Values.INTEGER.parser());
    private static final Key<Integer> PATH_MTU =
            Values.INTEGER.key("path_mtu", ModifyReader.PATH_MTU.description()).onInfiniband();
    private static final Key<Integer> TOS = Values.INTEGER
            .key("tos", "On RoCE, the TOS byte of both ends' data (0).")
            .onInfiniband();
    private static final Key<Boolean> IPV6 = Values.FLAG
            .key("ipv6", "Whether to connect between the hosts' IPv6 addresses.")
            .onInfiniband();
    private static final Key<Boolean> ANSWER_DISCONNECT = Values.FLAG
            .key(
                    "answer_disconnect",
                    "With false, the peer's DREQ is answered only by a disconnect or destroy_qp of this end's.")
            .onInfiniband();
    private static final Key<PortSpace> PORT_SPACE = Value.<PortSpace>words(
                    "port_space",
                    "port space",
                    List.of(PortSpace.TCP, PortSpace.UDP),
                    space -> Words.fold(space.name()),
                    "RDMA_PS_")
            .key("port_space", "tcp for connections, which is the default; udp for a UD QP's service.")
            .onInfiniband();
    private static final Key<Ipv4Address> ADDRESS =
            Values.ADDRESS.required("address", "An IPv4 address that no host has.");
    private static final Key<Ipv4Address> GROUP =
            Values.GROUP.required("group", "A multicast address, such as 239.1.1.1.");
    private static final Key<Boolean> WAIT = Values.FLAG.key("wait", "With false, the answer is left for expect_cm.");
    private static final Key<Boolean> ABRUPT = Values.FLAG.key("abrupt", "Whether to abort the connection.");
    private static final Key<CmEventType> EVENT = Value.words(
                    "cm_event", "event", CmEventType.values(), "RDMA_CM_EVENT_")
            .key("event", "The type of event.");
    private static final Key<String> STATUS = Values.ERRNO
            .readBy(text -> Words.isNumber(text)
                    ? Long.toString(Math.abs(Units.bits(text)))
                    : Values.ERRNO.parse(text).name())
            .key("status", "An errno, or the number of an InfiniBand reject reason.");
    private static final List<Key<Contents>> PREFIXES = List.of(PRIVATE_DATA, PRIVATE_HEX);
    private static final Form EVENT_FORM = Form.of(
                    Stream.of(EVENT, STATUS, PRIVATE_DATA, PRIVATE_HEX, PRIVATE_SIZE, IRD, ORD)
                            .map(Key::anyOf)
                            .toList())
            .withShorthand(EVENT);
    private static final Key<String> EXPECT =
            Key.of("expect", "The answer to wait for (ESTABLISHED), with the keys of expect_cm.", EVENT_FORM);

    private static final ConnectionStep.Wanted ESTABLISHED = new ConnectionStep.Wanted(
            new Expected<>(
                    List.of(Expected.Check.anyOf(EVENT.name(), List.of(CmEventType.ESTABLISHED), CmEvent::type))),
            Optional.empty());

    private ConnectionReader() {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.call("listen", "Listen for connection requests.")
                        .reads(Form.of(NAME, PORT, BACKLOG, PORT_SPACE), ConnectionReader::listen),
                StepKind.call("unlisten", "Stop listening.")
                        .reads(
                                Form.of(NAME, LISTENER),
                                keys -> new ConnectionStep.Unlisten(
                                        keys.optionalRef(keys.either(NAME, LISTENER), Kind.LISTENER))),
                StepKind.call("connect", "Connect a QP to a listener, and wait for the answer.")
                        .reads(
                                Form.of(TO.required(), PORT, QP)
                                        .and(PRIVATE)
                                        .and(
                                                IRD,
                                                ORD,
                                                RETRY_CNT,
                                                RNR_RETRY,
                                                TIMEOUT,
                                                EXPECT,
                                                WAIT,
                                                PATH_MTU,
                                                TOS,
                                                IPV6,
                                                ANSWER_DISCONNECT),
                                keys -> new ConnectionStep.Connect(
                                        keys.qp(), References.peer(keys), options(keys), answer(keys)))
                        .withShorthand(TO),
                StepKind.call("accept", "Wait for a connection request, accept it, and wait for the connection.")
                        .reads(
                                Form.of(QP, LISTENER)
                                        .and(PRIVATE)
                                        .and(IRD, ORD, RNR_RETRY, EXPECT, WAIT, ANSWER_DISCONNECT),
                                keys -> new ConnectionStep.Accept(
                                        keys.qp(), options(keys), answer(keys), listener(keys))),
                StepKind.call("reject", "Wait for a connection request, and reject it.")
                        .reads(
                                Form.of(LISTENER).and(PRIVATE),
                                keys -> new ConnectionStep.Reject(Payloads.privateData(keys), listener(keys))),
                StepKind.call("disconnect", "End a QP's connection.")
                        .reads(
                                Form.of(QP, ABRUPT),
                                keys -> new ConnectionStep.Disconnect(keys.getOr(ABRUPT, false), keys.qp())),
                StepKind.call(
                                "add_neighbour",
                                "Make an address resolve though no host has it, as a stale ARP entry does.")
                        .reads(Form.of(ADDRESS), keys -> new ConnectionStep.AddNeighbour(keys.get(ADDRESS)))
                        .withShorthand(ADDRESS),
                membership("attach_mcast", "Attach a UD QP to a multicast group.", true),
                membership("detach_mcast", "Detach a UD QP from a multicast group.", false),
                StepKind.call("quiesce", "Make the adapter stop taking a connection's bytes from TCP.")
                        .reads(Form.of(QP), keys -> new ConnectionStep.Quiesce(keys.qp(), true))
                        .onIwarp(),
                StepKind.call("resume", "Make the adapter take a connection's bytes again.")
                        .reads(Form.of(QP), keys -> new ConnectionStep.Quiesce(keys.qp(), false))
                        .onIwarp(),
                StepKind.expectation("expect_cm", "Wait for the next event of the connection manager, and check it.")
                        .reads(EVENT_FORM.and(QP, LISTENER, COUNT), ConnectionReader::expectEvent));
    }

    private static StepKind membership(String name, String description, boolean attached) {
        return StepKind.call(name, description)
                .reads(Form.of(GROUP, QP), keys -> new ConnectionStep.Membership(keys.qp(), keys.get(GROUP), attached))
                .withShorthand(GROUP)
                .onInfiniband();
    }

    private static Step listen(Keys keys) {
        return new ConnectionStep.Listen(
                keys.declareNamed(Kind.LISTENER, "listener"),
                keys.getOr(PORT_SPACE, PortSpace.TCP),
                keys.getOr(PORT, Application.DEFAULT_PORT),
                keys.getOr(BACKLOG, 0));
    }

    private static Step expectEvent(Keys keys) {
        keys.atMostOne(QP, LISTENER);
        return new ConnectionStep.ExpectEvent(
                keys.optionalRef(QP, Kind.QP),
                listener(keys),
                wanted(keys),
                keys.anyOf(EVENT).contains(CmEventType.CONNECT_REQUEST),
                keys.count());
    }

    private static Optional<Ref<Listener>> listener(Keys keys) {
        return keys.optionalRef(LISTENER, Kind.LISTENER);
    }

    private static Optional<ConnectionStep.Answer> answer(Keys keys) {
        boolean waits = keys.getOr(WAIT, true);
        if (!waits && keys.has(EXPECT)) {
            throw keys.error(EXPECT, "a step with wait: false sees no event; use expect_cm after it");
        }
        ConnectionStep.Wanted wanted = keys.has(EXPECT) ? wanted(keys.under(EXPECT)) : ESTABLISHED;
        return Optional.of(new ConnectionStep.Answer(wanted, keys.has(EXPECT), keys.has(ERRNO) && !keys.has(EXPECT)))
                .filter(answer -> waits);
    }

    private static ConnectionStep.Wanted wanted(Keys keys) {
        PossibleOutcomes.checkCmEvent(keys, EVENT);
        List<String> statuses = keys.anyOf(STATUS);
        Optional<Template> template = TemplateReader.withHoles(keys, PREFIXES);
        List<Bytes> prefixes = template.isPresent()
                ? List.of()
                : Payloads.anyOf(keys, PREFIXES).stream().map(Contents::bytes).toList();
        List<Expected.Check<CmEvent>> checks = List.of(
                keys.check(EVENT, CmEvent::type),
                ConnectionStep.Wanted.status(STATUS.name(), statuses),
                ConnectionStep.Wanted.prefix(PRIVATE_DATA.name(), prefixes),
                keys.check(
                        PRIVATE_SIZE.readBy(Values.INTEGER.parser()),
                        event -> event.privateData().length()),
                keys.check(IRD, CmEvent::ird),
                keys.check(ORD, CmEvent::ord));
        return new ConnectionStep.Wanted(new Expected<>(checks), template);
    }

    private static ConnectionStep.Options options(Keys keys) {
        return new ConnectionStep.Options(
                Payloads.privateData(keys),
                keys.optional(IRD),
                keys.optional(ORD),
                keys.optional(RETRY_CNT),
                keys.optional(RNR_RETRY),
                keys.optional(TIMEOUT),
                keys.optional(PATH_MTU),
                keys.getOr(TOS, 0),
                keys.getOr(IPV6, false),
                keys.getOr(ANSWER_DISCONNECT, true));
    }
}
