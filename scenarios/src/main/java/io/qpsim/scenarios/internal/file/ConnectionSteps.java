package io.qpsim.scenarios.internal.file;

import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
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
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The steps of rdma_cm. */
final class ConnectionSteps {
    private static final String EVENT_KEYS = "event status private_data private_hex private_size ird ord";
    private static final Set<CmEventType> FAILURES =
            Set.of(CmEventType.REJECTED, CmEventType.UNREACHABLE, CmEventType.CONNECT_ERROR);

    private ConnectionSteps() {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.call("listen", "name port backlog", ConnectionSteps::listen),
                StepKind.call("unlisten", "name listener", ConnectionSteps::unlisten),
                StepKind.call(
                                "connect",
                                "to port qp private_data private_hex private_size ird ord retry_cnt rnr_retry timeout expect wait",
                                ConnectionSteps::connect)
                        .withShorthand("to")
                        .withInfiniband("path_mtu"),
                StepKind.call(
                        "accept",
                        "qp listener private_data private_hex private_size ird ord rnr_retry expect wait",
                        ConnectionSteps::accept),
                StepKind.call("reject", "listener private_data private_hex private_size", ConnectionSteps::reject),
                StepKind.call(
                        "disconnect",
                        "qp abrupt",
                        keys -> onQp(keys, keys.flag("abrupt", false) ? QueuePair::abort : QueuePair::disconnect)),
                StepKind.call("quiesce", "qp", keys -> onQp(keys, qp -> qp.setQuiesced(true)))
                        .onIwarp(),
                StepKind.call("resume", "qp", keys -> onQp(keys, qp -> qp.setQuiesced(false)))
                        .onIwarp(),
                StepKind.expectation("expect_cm", EVENT_KEYS + " qp listener count", ConnectionSteps::expectEvent)
                        .withShorthand("event"));
    }

    private static Step listen(Keys keys) {
        Ref<Listener> ref =
                keys.declare(Kind.LISTENER, keys.optional("name", String::strip).orElse("listener"));
        int port = keys.optional("port", Words::port).orElse(Application.DEFAULT_PORT);
        int backlog = keys.optional("backlog", Words::integer).orElse(0);
        return player -> player.application().listen(ref, port, backlog);
    }

    private static Step unlisten(Keys keys) {
        Optional<Ref<Listener>> named =
                keys.optionalRef(keys.oneOf("name", "listener").orElse("name"), Kind.LISTENER);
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
        LiveLimits.checkReachable(keys, "to");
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
        Optional<Ref<Listener>> named = keys.optionalRef("listener", Kind.LISTENER);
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

    /** The wait for the event that answers a connect or an accept. With {@code errno}, its status is the call's, as in a blocking rdma_connect. */
    private static BiFunction<Player, QueuePair, Activity> answer(Keys keys, String name) {
        if (!keys.flag("wait", true)) {
            if (keys.has("expect")) {
                throw keys.error("expect", "a step with wait: false sees no event; use expect_cm after it");
            }
            return (player, qp) -> Activity.DONE;
        }
        Optional<Keys> expect =
                keys.oneOf("expect").map(key -> new Keys(keys.node(key).orUnder("event"), keys.scope, key, EVENT_KEYS));
        Expected<CmEvent> matcher = expect.map(ConnectionSteps::eventMatcher)
                .orElseGet(() ->
                        new Expected<CmEvent>(keys).anyOf("event", List.of(CmEventType.ESTABLISHED), CmEvent::type));
        Optional<Template> template = expect.flatMap(ConnectionSteps::template);
        boolean blocking = keys.has("errno") && !keys.has("expect");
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
        keys.oneOf("qp", "listener");
        Optional<Ref<Application.Qp>> qp = keys.optionalRef("qp", Kind.QP);
        Optional<Ref<Listener>> listener = keys.optionalRef("listener", Kind.LISTENER);
        Expected<CmEvent> matcher = eventMatcher(keys);
        Optional<Template> template = template(keys);
        boolean wantsRequest = keys.anyOf("event", Words.CM_EVENTS::parse).contains(CmEventType.CONNECT_REQUEST);
        long count = keys.optional("count", Words::count).orElse(1L);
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
        return Template.withHoles(keys, "private_data", "private_hex");
    }

    private static Expected<CmEvent> eventMatcher(Keys keys) {
        // A number is an InfiniBand reject reason, or else an errno.
        List<String> statuses = keys.anyOf(
                "status",
                text -> Words.isNumber(text)
                        ? Long.toString(Math.abs(Units.bits(text)))
                        : Words.errno(text).name());
        List<Bytes> prefixes = template(keys).isPresent()
                ? List.of()
                : Payloads.anyOf(keys, "private_data", "private_hex").stream()
                        .map(Contents::bytes)
                        .toList();
        return new Expected<CmEvent>(keys)
                .field("event", Words.CM_EVENTS::parse, CmEvent::type)
                .check(
                        "status",
                        statuses,
                        event -> (statuses.contains(event.status().name())
                                        || statuses.contains(Integer.toString(event.rejectReason()
                                                .orElse(event.status().number()))))
                                ? Optional.empty()
                                : Optional.of(event.status().name()))
                .check(
                        "private_data",
                        prefixes,
                        event -> Optional.of(event.privateData())
                                .filter(data -> prefixes.stream().noneMatch(data::startsWith))
                                .map(Bytes::toString))
                .field(
                        "private_size",
                        Words::integer,
                        event -> event.privateData().length())
                .field("ird", Words::integer, CmEvent::ird)
                .field("ord", Words::integer, CmEvent::ord);
    }

    /** It is for the call to refuse a number that is out of range. */
    private static Supplier<ConnectOptions> options(Keys keys) {
        Bytes privateData = Payloads.privateData(keys);
        List<UnaryOperator<ConnectOptions>> changes = new ArrayList<>();
        BiConsumer<String, BiFunction<ConnectOptions, Integer, ConnectOptions>> take =
                (key, with) -> keys.optional(key, Words::integer)
                        .ifPresent(value -> changes.add(options -> with.apply(options, value)));
        take.accept("ird", ConnectOptions::withIrd);
        take.accept("ord", ConnectOptions::withOrd);
        take.accept("retry_cnt", ConnectOptions::withRetryCount);
        take.accept("rnr_retry", ConnectOptions::withRnrRetry);
        take.accept("timeout", ConnectOptions::withTimeout);
        take.accept("path_mtu", ConnectOptions::withPathMtu);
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
        if (event.status() != Errno.SUCCESS || FAILURES.contains(event.type())) {
            player.observedFailureOf(event.connection());
        }
    }
}
