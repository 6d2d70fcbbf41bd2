package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.COUNT;
import static io.qpsim.scenarios.internal.file.CommonKeys.ERRNO;
import static io.qpsim.scenarios.internal.file.CommonKeys.NAME;
import static io.qpsim.scenarios.internal.file.CommonKeys.PORT;
import static io.qpsim.scenarios.internal.file.CommonKeys.QP;
import static io.qpsim.scenarios.internal.file.CommonKeys.TO;
import static io.qpsim.scenarios.internal.file.ModifyStep.PATH_MTU;
import static io.qpsim.scenarios.internal.file.ModifyStep.RETRY_CNT;
import static io.qpsim.scenarios.internal.file.ModifyStep.RNR_RETRY;
import static io.qpsim.scenarios.internal.file.ModifyStep.TIMEOUT;
import static io.qpsim.scenarios.internal.file.Payloads.PRIVATE;
import static io.qpsim.scenarios.internal.file.Payloads.PRIVATE_DATA;
import static io.qpsim.scenarios.internal.file.Payloads.PRIVATE_HEX;
import static io.qpsim.scenarios.internal.file.Payloads.PRIVATE_SIZE;

import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.ConnectRequest;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.PortAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The steps of rdma_cm. */
final class ConnectionSteps {
    private static final Key<String> LISTENER = Values.NAME.key("listener", "A listener of this host.");
    private static final Key<Integer> BACKLOG =
            Values.INTEGER.key("backlog", "How many requests may wait unseen (256).");
    private static final Key<Integer> IRD =
            Values.INTEGER.key("ird", "How many Reads and atomics the QP serves at once.");
    private static final Key<Integer> ORD =
            Values.INTEGER.key("ord", "How many Reads and atomics the QP may have outstanding.");
    private static final Key<Integer> RETRY_CNT = ModifyStep.RETRY_CNT.readBy(Values.INTEGER.parser());
    private static final Key<Integer> RNR_RETRY =
            Values.INTEGER.key("rnr_retry", "How often the peer may send again after an RNR NAK; 7 is for ever.");
    private static final Key<Integer> TIMEOUT = ModifyStep.TIMEOUT.readBy(Values.INTEGER.parser());
    private static final Key<Integer> PATH_MTU =
            Values.INTEGER.key("path_mtu", ModifyStep.PATH_MTU.description()).onInfiniband();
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

    private ConnectionSteps() {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.call(
                        "listen",
                        "Listen for connection requests.",
                        Form.of(NAME, PORT, BACKLOG),
                        ConnectionSteps::listen),
                StepKind.call("unlisten", "Stop listening.", Form.of(NAME, LISTENER), ConnectionSteps::unlisten),
                StepKind.call(
                                "connect",
                                "Connect a QP to a listener, and wait for the answer.",
                                Form.of(TO.required(), PORT, QP)
                                        .and(PRIVATE)
                                        .and(IRD, ORD, RETRY_CNT, RNR_RETRY, TIMEOUT, EXPECT, WAIT, PATH_MTU),
                                ConnectionSteps::connect)
                        .withShorthand(TO),
                StepKind.call(
                        "accept",
                        "Wait for a connection request, accept it, and wait for the connection.",
                        Form.of(QP, LISTENER).and(PRIVATE).and(IRD, ORD, RNR_RETRY, EXPECT, WAIT),
                        ConnectionSteps::accept),
                StepKind.call(
                        "reject",
                        "Wait for a connection request, and reject it.",
                        Form.of(LISTENER).and(PRIVATE),
                        ConnectionSteps::reject),
                StepKind.call(
                        "disconnect",
                        "End a QP's connection.",
                        Form.of(QP, ABRUPT),
                        keys -> onQp(keys, keys.flag(ABRUPT, false) ? QueuePair::abort : QueuePair::disconnect)),
                StepKind.call(
                                "quiesce",
                                "Make the adapter stop taking a connection's bytes from TCP.",
                                Form.of(QP),
                                keys -> onQp(keys, qp -> qp.setQuiesced(true)))
                        .onIwarp(),
                StepKind.call(
                                "resume",
                                "Make the adapter take a connection's bytes again.",
                                Form.of(QP),
                                keys -> onQp(keys, qp -> qp.setQuiesced(false)))
                        .onIwarp(),
                StepKind.expectation(
                        "expect_cm",
                        "Wait for the next event of the connection manager, and check it.",
                        EVENT_FORM.and(QP, LISTENER, COUNT),
                        ConnectionSteps::expectEvent));
    }

    private static Step listen(Keys keys) {
        Ref<Listener> ref = keys.declareNamed(Kind.LISTENER, "listener");
        int port = keys.optional(PORT).orElse(Application.DEFAULT_PORT);
        int backlog = keys.optional(BACKLOG).orElse(0);
        return player -> player.application().listen(ref, port, backlog);
    }

    private static Step unlisten(Keys keys) {
        Optional<Ref<Listener>> named =
                keys.optionalRef(keys.oneOf(List.of(NAME, LISTENER)).orElse(NAME), Kind.LISTENER);
        return player -> {
            Application application = player.application();
            Listener listener = application.listeners(named).stream()
                    .findFirst()
                    .orElseThrow(() -> new VerbsException(Errno.EINVAL, "the host is not listening"));
            return Activity.returnOf("unlisten", application.unlisten(listener));
        };
    }

    private static Step connect(Keys keys) {
        Ref<Application.Qp> ref = keys.qp();
        Function<Player, PortAddress> peer = References.peer(keys);
        LiveLimits.checkReachable(keys);
        Supplier<ConnectOptions> options = options(keys);
        BiFunction<Player, QueuePair, Activity> answer = answer(keys, "connect");
        return player -> {
            QueuePair qp = player.application().qp(ref).verbs;
            return Activity.returnOf("connect", qp.connect(peer.apply(player), options.get()))
                    .then(() -> answer.apply(player, qp));
        };
    }

    private static Step accept(Keys keys) {
        Ref<Application.Qp> ref = keys.qp();
        Supplier<ConnectOptions> options = options(keys);
        BiFunction<Player, QueuePair, Activity> answer = answer(keys, "accept");
        return onRequest(
                keys,
                "accept",
                (player, request) -> request.accept(player.application().qp(ref).verbs, options.get()),
                player -> answer.apply(player, player.application().qp(ref).verbs));
    }

    private static Step reject(Keys keys) {
        Bytes privateData = Payloads.privateData(keys);
        return onRequest(keys, "reject", (player, request) -> request.reject(privateData), player -> Activity.DONE);
    }

    /** Waits for a request and answers it. If the call is refused at once, the request stays for a later step. */
    private static Step onRequest(
            Keys keys, String name, BiFunction<Player, ConnectRequest, Call> answer, Step afterwards) {
        Optional<Ref<Listener>> named = keys.optionalRef(LISTENER, Kind.LISTENER);
        return player -> {
            Application application = player.application();
            Supplier<Optional<CmEvent>> poll = () -> {
                if (application.requests.isEmpty()) {
                    pollAny(application.listeners(named)).ifPresent(application.requests::add);
                }
                return Optional.ofNullable(application.requests.peek());
            };
            return application
                    .ensureListener()
                    .then(() -> Activity.next(() -> "a connection request", poll, event -> {
                        Call call = answer.apply(player, event.request().orElseThrow());
                        application.requests.remove();
                        return Activity.returnOf(name, call, () -> player.observedFailureOf(event.connection()))
                                .then(() -> afterwards.start(player));
                    }));
        };
    }

    /**
     * The wait for the event that answers a connect or an accept. With {@code errno}, its status is the call's, as in a
     * blocking rdma_connect.
     */
    private static BiFunction<Player, QueuePair, Activity> answer(Keys keys, String name) {
        if (!keys.flag(WAIT, true)) {
            if (keys.has(EXPECT)) {
                throw keys.error(EXPECT, "a step with wait: false sees no event; use expect_cm after it");
            }
            return (player, qp) -> Activity.DONE;
        }
        Optional<Keys> expect = Optional.of(EXPECT).filter(keys::has).map(keys::under);
        Expected<CmEvent> matcher = expect.map(ConnectionSteps::eventMatcher)
                .orElseGet(() ->
                        new Expected<CmEvent>(keys).anyOf(EVENT, List.of(CmEventType.ESTABLISHED), CmEvent::type));
        Optional<Template> template = expect.flatMap(ConnectionSteps::template);
        boolean blocking = keys.has(ERRNO) && !keys.has(EXPECT);
        return (player, qp) -> Activity.each(1, () -> "the answer to its " + name, qp::pollCmEvent, event -> {
            observe(player, event);
            if (blocking && event.status() != Errno.SUCCESS) {
                throw new VerbsException(event.status(), event.type().name());
            }
            matcher.require(event, event);
            template.ifPresent(wanted -> wanted.requirePrefix(player, event.privateData()));
        });
    }

    private static Step expectEvent(Keys keys) {
        keys.atMostOne(QP, LISTENER);
        Optional<Ref<Application.Qp>> qp = keys.optionalRef(QP, Kind.QP);
        Optional<Ref<Listener>> listener = keys.optionalRef(LISTENER, Kind.LISTENER);
        Expected<CmEvent> matcher = eventMatcher(keys);
        Optional<Template> template = template(keys);
        boolean wantsRequest = keys.anyOf(EVENT).contains(CmEventType.CONNECT_REQUEST);
        long count = keys.optional(COUNT).orElse(1L);
        return player -> {
            Application application = player.application();
            Supplier<Optional<CmEvent>> poll = qp.isPresent()
                    ? application.qp(qp.get()).verbs::pollCmEvent
                    : listener.isPresent()
                            ? () -> pollAny(application.listeners(listener))
                            : application.host::pollCmEvent;
            return (wantsRequest ? application.ensureListener() : Activity.DONE)
                    .then(() -> Activity.each(count, () -> "a connection event " + matcher, poll, event -> {
                        matcher.require(event, event);
                        template.ifPresent(wanted -> wanted.requirePrefix(player, event.privateData()));
                        observe(player, event);
                        event.request().ifPresent(request -> application.requests.add(event));
                    }));
        };
    }

    private static Optional<Template> template(Keys keys) {
        return Template.withHoles(keys, PREFIXES);
    }

    private static Expected<CmEvent> eventMatcher(Keys keys) {
        Possible.checkCmEvent(keys, EVENT);
        List<String> statuses = keys.anyOf(STATUS);
        List<Bytes> prefixes = template(keys).isPresent()
                ? List.of()
                : Payloads.anyOf(keys, PREFIXES).stream().map(Contents::bytes).toList();
        return new Expected<CmEvent>(keys)
                .field(EVENT, CmEvent::type)
                .check(
                        STATUS,
                        statuses,
                        event -> (statuses.contains(event.status().name())
                                        || statuses.contains(Integer.toString(event.rejectReason()
                                                .orElse(event.status().number()))))
                                ? Optional.empty()
                                : Optional.of(event.status().name()))
                .check(
                        PRIVATE_DATA,
                        prefixes,
                        event -> Optional.of(event.privateData())
                                .filter(data -> prefixes.stream().noneMatch(data::startsWith))
                                .map(Bytes::toString))
                .field(
                        PRIVATE_SIZE.readBy(Values.INTEGER.parser()),
                        event -> event.privateData().length())
                .field(IRD, CmEvent::ird)
                .field(ORD, CmEvent::ord);
    }

    /** It is for the call to refuse a number that is out of range. */
    private static Supplier<ConnectOptions> options(Keys keys) {
        Bytes privateData = Payloads.privateData(keys);
        List<UnaryOperator<ConnectOptions>> changes = new ArrayList<>();
        BiConsumer<Key<Integer>, BiFunction<ConnectOptions, Integer, ConnectOptions>> take = (key, with) ->
                keys.optional(key).ifPresent(value -> changes.add(options -> with.apply(options, value)));
        take.accept(IRD, ConnectOptions::withIrd);
        take.accept(ORD, ConnectOptions::withOrd);
        take.accept(RETRY_CNT, ConnectOptions::withRetryCount);
        take.accept(RNR_RETRY, ConnectOptions::withRnrRetry);
        take.accept(TIMEOUT, ConnectOptions::withTimeout);
        take.accept(PATH_MTU, ConnectOptions::withPathMtu);
        return () -> {
            ConnectOptions options = ConnectOptions.DEFAULTS.withPrivateData(privateData);
            for (UnaryOperator<ConnectOptions> change : changes) {
                options = change.apply(options);
            }
            return options;
        };
    }

    private static Step onQp(Keys keys, Consumer<QueuePair> call) {
        Ref<Application.Qp> qp = keys.qp();
        return Step.instant(player -> call.accept(player.application().qp(qp).verbs));
    }

    private static Optional<CmEvent> pollAny(List<Listener> listeners) {
        for (Listener listener : listeners) {
            Optional<CmEvent> event = listener.pollCmEvent();
            if (event.isPresent()) {
                return event;
            }
        }
        return Optional.empty();
    }

    private static void observe(Player player, CmEvent event) {
        if (event.isError()) {
            player.observedFailureOf(event.connection());
        }
    }
}
