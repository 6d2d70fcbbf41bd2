package io.qpsim.scenarios.internal.steps;

import io.qpsim.codes.Errno;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.ConnectRequest;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Gid;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The steps of rdma_cm. */
public sealed interface ConnectionStep extends Step {
    record Listen(Ref<Listener> ref, PortSpace space, int port, int backlog) implements ConnectionStep {
        @Override
        public Activity start(Player player) {
            return player.application().listen(ref, space, port, backlog);
        }
    }

    record AddNeighbour(Ipv4Address address) implements ConnectionStep, Instant {
        @Override
        public void run(Player player) {
            player.application().host.addNeighbour(address);
        }
    }

    record Membership(Ref<Application.Qp> ref, Ipv4Address group, boolean attached) implements ConnectionStep, Instant {
        @Override
        public void run(Player player) {
            QueuePair qp = player.qp(ref).verbs;
            Gid gid = qp.host().pathTo(group).global().orElseThrow().destination();
            if (attached) {
                qp.attach(gid);
            } else {
                qp.detach(gid);
            }
        }
    }

    record Unlisten(Optional<Ref<Listener>> named) implements ConnectionStep {
        @Override
        public Activity start(Player player) {
            Listener listener = player.application().listeners(named).stream()
                    .findFirst()
                    .orElseThrow(() -> new VerbsException(Errno.EINVAL, "the host is not listening"));
            return Activity.returnOf("unlisten", player.application().unlisten(listener));
        }
    }

    record Connect(Ref<Application.Qp> ref, Operand<PortAddress> peer, Options options, Optional<Answer> answer)
            implements ConnectionStep {
        @Override
        public Activity start(Player player) {
            Application.Qp qp = player.qp(ref);
            return Activity.returnOf("connect", qp.verbs.connect(peer.in(player), options.checked()))
                    .then(() -> await(answer, player, qp, "connect"));
        }
    }

    record Accept(Ref<Application.Qp> ref, Options options, Optional<Answer> answer, Optional<Ref<Listener>> named)
            implements ConnectionStep {
        @Override
        public Activity start(Player player) {
            PortSpace space = spaceOf(player, ref);
            if (space == PortSpace.UDP && answer.filter(Answer::isWritten).isPresent()) {
                throw new StepFailure("no event follows the accept of a UD QP; remove 'expect'");
            }
            return onRequest(
                            player,
                            named,
                            space,
                            "accept",
                            request -> request.accept(player.qp(ref).verbs, options.checked()))
                    .then(() ->
                            await(answer.filter(wanted -> space == PortSpace.TCP), player, player.qp(ref), "accept"));
        }
    }

    record Reject(Bytes privateData, Optional<Ref<Listener>> named) implements ConnectionStep {
        @Override
        public Activity start(Player player) {
            return onRequest(player, named, PortSpace.TCP, "reject", request -> request.reject(privateData));
        }
    }

    record Disconnect(boolean abrupt, Ref<Application.Qp> qp) implements ConnectionStep, Instant {
        @Override
        public void run(Player player) {
            if (abrupt) {
                player.qp(qp).verbs.abort();
            } else {
                player.qp(qp).verbs.disconnect();
            }
        }
    }

    record Quiesce(Ref<Application.Qp> qp, boolean quiesced) implements ConnectionStep, Instant {
        @Override
        public void run(Player player) {
            player.qp(qp).verbs.setQuiesced(quiesced);
        }
    }

    record ExpectEvent(
            Optional<Ref<Application.Qp>> qp,
            Optional<Ref<Listener>> named,
            Wanted wanted,
            boolean wantsRequest,
            long count)
            implements ConnectionStep {
        @Override
        public Activity start(Player player) {
            Application host = player.application();
            Supplier<Optional<CmEvent>> poll = qp.isPresent()
                    ? host.qp(qp.get()).verbs::pollCmEvent
                    : named.isPresent() ? () -> pollAny(host.listeners(named)) : host.host::pollCmEvent;
            return (wantsRequest ? host.ensureListener(PortSpace.TCP) : Activity.DONE)
                    .then(() -> Activity.each(count, () -> "a connection event " + wanted.event, poll, event -> {
                        wanted.require(player, event);
                        observe(player, event);
                        qp.ifPresent(ref -> host.qp(ref).learnPeerFrom(event));
                        event.request().ifPresent(request -> host.requests.add(event));
                    }));
        }
    }

    record Options(
            Bytes privateData,
            Optional<Integer> ird,
            Optional<Integer> ord,
            Optional<Integer> retryCount,
            Optional<Integer> rnrRetry,
            Optional<Integer> timeout,
            Optional<Integer> pathMtu,
            int tos,
            boolean overIpv6,
            boolean answersDisconnect) {
        /** It is for the call to refuse a number that is out of range. */
        ConnectOptions checked() {
            ConnectOptions options = ConnectOptions.DEFAULTS
                    .withPrivateData(privateData)
                    .withTos(tos)
                    .withAnswerToDisconnect(answersDisconnect);
            options = overIpv6 ? options.overIpv6() : options;
            options = ird.map(options::withIrd).orElse(options);
            options = ord.map(options::withOrd).orElse(options);
            options = retryCount.map(options::withRetryCount).orElse(options);
            options = rnrRetry.map(options::withRnrRetry).orElse(options);
            options = timeout.map(options::withTimeout).orElse(options);
            return pathMtu.map(options::withPathMtu).orElse(options);
        }
    }

    record Wanted(Expected<CmEvent> event, Optional<Template> privateData) {
        /** Each is an errno's name or number, or a reject reason. */
        public static Expected.Check<CmEvent> status(String key, List<String> allowed) {
            return new Expected.Check<>(key, allowed, came -> {
                String number = Integer.toString(
                        came.rejectReason().orElse(came.status().number()));
                return Optional.of(came.status().name())
                        .filter(name -> !allowed.contains(name) && !allowed.contains(number));
            });
        }

        public static Expected.Check<CmEvent> prefix(String key, List<Bytes> allowed) {
            return new Expected.Check<>(
                    key,
                    allowed,
                    came -> allowed.stream().anyMatch(came.privateData()::startsWith)
                            ? Optional.empty()
                            : Optional.of(came.privateData().toString()));
        }

        void require(Player player, CmEvent came) {
            event.require(came, came);
            privateData.ifPresent(template -> template.requirePrefix(player, came.privateData()));
        }
    }

    /** The event that ends a connect or an accept. If it blocks, its status is the call's, as in rdma_connect. */
    record Answer(Wanted wanted, boolean isWritten, boolean blocks) {}

    private static PortSpace spaceOf(Player player, Ref<Application.Qp> ref) {
        return player.board()
                        .find(ref)
                        .filter(qp -> qp.verbs.type() == QpType.UD)
                        .isPresent()
                ? PortSpace.UDP
                : PortSpace.TCP;
    }

    private static Activity await(Optional<Answer> answer, Player player, Application.Qp qp, String name) {
        return Activity.each(
                answer.isEmpty() ? 0 : 1, () -> "the answer to its " + name, qp.verbs::pollCmEvent, event -> {
                    observe(player, event);
                    qp.learnPeerFrom(event);
                    if (answer.orElseThrow().blocks && event.status() != Errno.SUCCESS) {
                        throw new VerbsException(event.status(), event.type().name());
                    }
                    answer.orElseThrow().wanted.require(player, event);
                });
    }

    /** Waits for a request and answers it. If the call is refused at once, the request stays for a later step. */
    private static Activity onRequest(
            Player player,
            Optional<Ref<Listener>> named,
            PortSpace space,
            String name,
            Function<ConnectRequest, Call> answer) {
        Application host = player.application();
        Supplier<Optional<CmEvent>> poll = () -> {
            if (host.requests.isEmpty()) {
                pollAny(host.listeners(named)).ifPresent(host.requests::add);
            }
            return Optional.ofNullable(host.requests.peek());
        };
        return host.ensureListener(space)
                .then(() -> Activity.next(() -> "a connection request", poll, event -> {
                    Call call = answer.apply(event.request().orElseThrow());
                    host.requests.remove();
                    return Activity.returnOf(name, call, () -> player.observedFailureOf(event.connection()));
                }));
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
        if (event.isError() || event.type() == CmEventType.DEVICE_REMOVAL) {
            player.observedFailureOf(event.connection());
        }
    }
}
