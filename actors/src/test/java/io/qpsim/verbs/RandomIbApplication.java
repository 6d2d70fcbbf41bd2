package io.qpsim.verbs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Errno;
import io.qpsim.codes.WorkQueue;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Makes any InfiniBand call at any time, on QPs of every type, though mostly one that takes a connection further. */
final class RandomIbApplication {
    static final int SIZE = 1 << 14;

    /** The offered window is the middle one of three such parts of its region. */
    private static final int WINDOW = 4096;

    private static final String LIFE_OF_A_CONNECTION =
            "ESTABLISHED|(ESTABLISHED )?(DISCONNECTED TIMEWAIT_EXIT|REJECTED)|UNREACHABLE|CONNECT_ERROR|ADDR_ERROR";

    /** A QP and what it is owed. */
    private static final class Tracked {
        final QueuePair qp;
        Optional<Call> opening = Optional.empty();
        boolean left;
        boolean wasReset;
        int sends;

        Tracked(QueuePair qp) {
            this.qp = qp;
        }
    }

    private final Host host;
    private final Choices choose;
    private final ProtectionDomain pd;
    private final CompletionQueue cq;
    private final XrcDomain domain;
    private final List<SharedReceiveQueue> srqs;
    private final MemoryRegion offered;
    private final MemoryRegion windowed;
    private final MemoryWindow window;
    private final List<MemoryRegion> forbidden;
    private final List<Tracked> qps = new ArrayList<>();
    private final List<Listener> listeners = new ArrayList<>();
    private final List<ConnectRequest> requests = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private final boolean mayOverrun;

    /** One call in about this many is of the kind that ends things. */
    private final int patience;

    private PortAddress peer;
    private List<RemoteAddress> targets;
    private int callsLeft = 120;

    RandomIbApplication(Host host, long seed) {
        this.host = host;
        choose = new Choices(seed, host.name());
        patience = choose.of(3, 10, 50);
        mayOverrun = choose.oneIn(20);
        pd = host.allocPd();
        cq = host.createCq(mayOverrun ? 4 : 4096);
        domain = host.openXrcDomain("file", false);
        srqs = List.of(pd.createSrq(16), pd.createXrcSrq(16, domain, cq), pd.createXrcSrq(16, domain, cq));
        offered = pd.register(SIZE, EnumSet.allOf(Access.class));
        windowed = pd.register(3 * WINDOW, Set.of(Access.LOCAL_WRITE, Access.MW_BIND));
        window = pd.allocWindow();
        window.bind(windowed.sge(WINDOW, WINDOW), Set.of(Access.REMOTE_WRITE, Access.REMOTE_ATOMIC));
        forbidden = List.of(
                pd.register(SIZE, Set.of(Access.LOCAL_WRITE, Access.REMOTE_READ)),
                host.allocPd().register(SIZE, EnumSet.allOf(Access.class)));
        // Whatever is sent or read from here is not zero, and so shows where it lands.
        offered.fill(Bytes.hex("a5"), SIZE);
        srqs.forEach(srq -> srq.post(receiveRequest()));
        listen();
    }

    /** What a peer may aim at. Only the first two allow writing. */
    List<RemoteAddress> keys() {
        return List.of(
                offered.remote(),
                window.remote(),
                windowed.remote(),
                forbidden.get(0).remote(),
                forbidden.get(1).remote());
    }

    QueuePair createQp(QpType type) {
        return track(type).qp;
    }

    void start(Ipv4Address other, List<RemoteAddress> itsKeys) {
        peer = new PortAddress(other, End.PORT);
        targets = itsKeys;
        host.onReady(this::onReady);
        host.execute(this::tick);
    }

    void assertThatForbiddenMemoryIsUntouched() {
        forbidden.forEach(region -> assertThat(region.read(0, SIZE)).isEqualTo(Bytes.wrap(new byte[SIZE])));
        assertThat(List.of(windowed.read(0, WINDOW), windowed.read(2 * WINDOW, WINDOW)))
                .containsOnly(Bytes.wrap(new byte[WINDOW]));
    }

    /** When the network is idle. */
    void assertThatNothingHangs() {
        pollCompletions();
        assertThat(calls).allSatisfy(call -> assertThat(call.result()).isPresent());
        for (Tracked tracked : qps) {
            if (!mayOverrun && !tracked.wasReset && tracked.qp.state() != QpState.SQD) {
                assertThat(tracked.sends)
                        .as("unfinished sends of %s", tracked.qp)
                        .isZero();
            }
            if (tracked.opening.flatMap(Call::result).equals(Optional.of(Errno.SUCCESS))) {
                String events = End.drain(tracked.qp::pollCmEvent).stream()
                        .map(event -> event.type().name())
                        .collect(joining(" "));
                assertThat(events).as("events of %s", tracked.qp).matches(LIFE_OF_A_CONNECTION);
                assertThat(tracked.left && events.equals("ESTABLISHED"))
                        .as("%s outlives its disconnect", tracked.qp)
                        .isFalse();
            }
        }
    }

    private void tick() {
        act();
        if (callsLeft > 0) {
            host.after(choose.pause(), this::tick);
        }
    }

    private void onReady() {
        if (!choose.oneIn(patience)) {
            End.drain(latest(listeners)::pollCmEvent)
                    .forEach(event -> requests.add(event.request().orElseThrow()));
        }
        if (choose.oneIn(2)) {
            act();
        }
    }

    private void pollCompletions() {
        for (WorkCompletion completion : End.drain(cq::poll)) {
            qps.stream()
                    .filter(tracked -> tracked.qp.equals(completion.qp()) && completion.queue() == WorkQueue.SEND)
                    .forEach(tracked -> tracked.sends--);
        }
    }

    private void act() {
        if (callsLeft-- <= 0) {
            return;
        }
        try {
            Tracked tracked = qps.isEmpty() ? track(QpType.RC) : choose.oneIn(2) ? choose.of(qps) : latest(qps);
            if (choose.oneIn(patience)) {
                disturb(tracked);
            } else {
                advance(tracked);
            }
        } catch (VerbsException refused) {
            // Many of these calls are wrong for the state that they meet.
        }
    }

    private void advance(Tracked tracked) {
        QueuePair qp = tracked.qp;
        if (!requests.isEmpty() && !choose.oneIn(4)) {
            Tracked taker = qp.state() == QpState.INIT && choose.oneIn(2)
                    ? tracked
                    : track(choose.of(QpType.RC, QpType.RC, QpType.UC, QpType.XRC_RECV));
            open(taker, () -> requests.get(0).accept(taker.qp, options()));
            requests.remove(0);
        } else if (qp.state() == QpState.RESET) {
            calls.add(qp.modify(QpAttributes.NONE
                    .withState(QpState.INIT)
                    .with(QpAttribute.PORT, 1)
                    .with(QpAttribute.PKEY_INDEX, 0)
                    .withAccess(EnumSet.allOf(Access.class))));
        } else if (qp.state().compareTo(QpState.RTS) >= 0 && choose.oneIn(2)) {
            qp.post(sendRequest(qp));
            tracked.sends++;
        } else {
            switch (choose.below(4)) {
                case 0 -> {
                    Tracked caller = qp.state() == QpState.INIT
                            ? tracked
                            : track(choose.of(QpType.RC, QpType.RC, QpType.UC, QpType.XRC_SEND));
                    open(caller, () -> caller.qp.connect(peer, options()));
                }
                case 1 -> pollCompletions();
                case 2 -> choose.of(srqs).post(receiveRequest());
                default -> qp.post(receiveRequest());
            }
        }
    }

    private void disturb(Tracked tracked) {
        QueuePair qp = tracked.qp;
        switch (choose.below(13)) {
            case 0, 1, 2 -> {
                qp.disconnect();
                tracked.left = true;
            }
            case 3, 4, 5, 6 -> {
                QpState target = choose.of(QpState.values());
                calls.add(qp.modify(QpAttributes.NONE.withState(target)));
                tracked.wasReset |= target == QpState.RESET;
            }
            case 7, 8 -> {
                calls.add(qp.destroy());
                qps.remove(tracked);
            }
            case 9 -> {
                if (!requests.isEmpty()) {
                    calls.add(requests.remove(0).reject(choose.bytes(choose.below(9))));
                }
            }
            case 10 -> {
                calls.add(latest(listeners).close());
                listen();
            }
            case 11 -> {
                Tracked caller = track(QpType.RC);
                PortAddress target = choose.of(
                        new PortAddress(peer.address(), 1),
                        new PortAddress(End.address(99), 1),
                        new PortAddress(host.address(), End.PORT));
                open(caller, () -> caller.qp.connect(target, options()));
            }
            default ->
                choose.<Runnable>of(offered::invalidate, window::invalidate, choose.of(srqs)::destroy)
                        .run();
        }
    }

    private void open(Tracked tracked, Supplier<Call> call) {
        tracked.opening = Optional.of(call.get());
        tracked.left = false;
        calls.add(tracked.opening.get());
    }

    private Tracked track(QpType type) {
        boolean xrc = type == QpType.XRC_SEND || type == QpType.XRC_RECV;
        boolean shares = !xrc && choose.oneIn(4);
        QpOptions options = QpOptions.of(cq, cq).withType(type);
        Tracked tracked = new Tracked(pd.createQp(
                "qp" + callsLeft + type,
                type == QpType.XRC_RECV
                        ? options.withXrcDomain(domain)
                        : shares ? options.withSrq(srqs.get(0)) : options));
        qps.add(tracked);
        for (int i = (xrc || shares) ? 0 : choose.of(0, 4, 4); i > 0; i--) {
            tracked.qp.post(receiveRequest());
        }
        return tracked;
    }

    private void listen() {
        Listener listener = host.listen(End.PORT, choose.of(0, 1));
        listeners.add(listener);
        calls.add(listener.opened());
    }

    /** An rnr_retry of 7 would never let the network fall idle. */
    private ConnectOptions options() {
        ConnectOptions options = ConnectOptions.DEFAULTS
                .withPrivateData(choose.bytes(choose.of(0, 5, 56)))
                .withRetryCount(choose.below(8))
                .withRnrRetry(choose.below(7));
        return choose.oneIn(patience) ? options.withIrd(choose.below(10)).withOrd(choose.below(10)) : options;
    }

    private RecvRequest receiveRequest() {
        return new RecvRequest(0, List.of(offered.sge(0, choose.oneIn(patience) ? choose.of(8, SIZE + 1) : SIZE)));
    }

    private SendRequest sendRequest(QueuePair qp) {
        RemoteAddress target = choose.oneIn(patience) ? choose.of(targets).at(choose.of(0, 1, SIZE)) : targets.get(0);
        Operation operation = switch (choose.below(qp.type() == QpType.UD ? 4 : qp.type() == QpType.UC ? 7 : 12)) {
            case 0, 1 -> new Operation.Send();
            case 2 ->
                choose.oneIn(patience) ? new Operation.SendWithInvalidate(target.rkey()) : new Operation.SendWithImm(1);
            case 3 ->
                choose.oneIn(2)
                        ? new Operation.BindWindow(pd.allocWindow(), offered.sge(0, 8), Set.of(), choose.oneIn(2))
                        : new Operation.WriteWithImm(target, 1);
            case 4, 5 -> new Operation.Write(target);
            case 6, 7 -> new Operation.FetchAdd(target, 1, 0);
            default -> new Operation.Read(target);
        };
        int size = operation instanceof Operation.FetchAdd ? 8 : choose.of(0, 8, 8, 1024, 3000, SIZE);
        SendRequest request = new SendRequest(
                0,
                operation,
                List.of(offered.sge(0, size)),
                EnumSet.of(SendRequest.Flag.SIGNALED, choose.of(SendRequest.Flag.values())));
        return switch (qp.type()) {
            case UD ->
                request.to(new Destination.Datagram(
                        new QpAddress(peer.address(), choose.of(1, qp.address().qpn())), Pairing.Q_KEY));
            case XRC_SEND -> request.to(new Destination.XrcSrq(choose.of(srqs).number()));
            case RC, UC, XRC_RECV -> request;
        };
    }

    private static <T> T latest(List<T> list) {
        return list.get(list.size() - 1);
    }
}
