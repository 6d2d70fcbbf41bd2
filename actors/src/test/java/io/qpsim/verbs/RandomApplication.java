package io.qpsim.verbs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.wire.Bytes;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes any call at any time, though mostly one that takes a connection further. */
final class RandomApplication {
    static final int SIZE = 1 << 16;

    private final Host host;
    private final Choices choose;
    private final ProtectionDomain pd;
    private final CompletionQueue cq;
    private final SharedReceiveQueue srq;
    private final MemoryRegion offered;
    private final MemoryWindow window;
    private final List<MemoryRegion> forbidden;
    private final List<QueuePair> qps = new ArrayList<>();
    private final List<Listener> listeners = new ArrayList<>();
    private final List<ConnectRequest> requests = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private final Map<ConnectionId, List<CmEventType>> heard = new HashMap<>();
    private final Set<ConnectionId> left = new HashSet<>();

    /** One call in about this many is of the kind that ends things. */
    private final int patience;

    private PortAddress peer;
    private List<RemoteAddress> targets;
    private int callsLeft = 150;

    RandomApplication(Host host, long seed) {
        this.host = host;
        choose = new Choices(seed, host.name());
        patience = choose.of(3, 10, 50);
        pd = host.allocPd();
        cq = host.createCq(choose.oneIn(20) ? 4 : 1024);
        srq = pd.createSrq(16);
        offered = pd.register(SIZE, EnumSet.allOf(Access.class));
        window = pd.allocWindow();
        forbidden = List.of(
                pd.register(SIZE, Set.of(Access.LOCAL_WRITE, Access.REMOTE_READ)),
                host.allocPd().register(SIZE, EnumSet.allOf(Access.class)));
        // Whatever is sent or read from here is not zero, and so shows where it lands.
        offered.fill(Bytes.hex("a5"), SIZE);
        createQp();
        listen();
    }

    /** What a peer may aim at. Only the first allows writing. */
    List<RemoteAddress> keys() {
        return List.of(
                offered.remote(), forbidden.get(0).remote(), forbidden.get(1).remote());
    }

    void start(Ipv4Address other, List<RemoteAddress> itsKeys) {
        peer = new PortAddress(other, End.PORT);
        targets = itsKeys;
        host.onReady(this::onReady);
        host.execute(this::tick);
    }

    void assertThatForbiddenMemoryIsUntouched() {
        forbidden.forEach(region -> assertThat(region.read(0, SIZE)).isEqualTo(Bytes.wrap(new byte[SIZE])));
    }

    /** When the network is idle. */
    void assertThatNothingHangs() {
        pollCmEvents();
        assertThat(qps).allSatisfy(qp -> {
            ConnectionId connection = qp.connection().orElse(null);
            List<CmEventType> events = heard.getOrDefault(connection, List.of());
            boolean open = events.contains(CmEventType.ESTABLISHED) && !events.contains(CmEventType.DISCONNECTED);
            assertThat(qp.state()).isNotIn(QpState.SQD, QpState.SQE);
            assertThat(qp.state() == QpState.RTS)
                    .as("%s is in RTS after %s", qp, events)
                    .isEqualTo(open);
            assertThat(open && left.contains(connection))
                    .as("%s outlives its disconnect", qp)
                    .isFalse();
        });
        assertThat(calls).allSatisfy(call -> assertThat(call.result()).isPresent());
        assertThat(heard.values())
                .allSatisfy(
                        events -> assertThat(events.stream().map(Enum::name).collect(joining(" ")))
                                .matches(
                                        "(CONNECT_REQUEST ?)?(ESTABLISHED( DISCONNECTED)?)?|REJECTED|UNREACHABLE|CONNECT_ERROR|ADDR_ERROR"));
    }

    private void tick() {
        act();
        if (callsLeft > 0) {
            host.after(choose.pause(), this::tick);
        }
    }

    private void onReady() {
        if (!choose.oneIn(patience)) {
            pollCmEvents();
        }
        if (choose.oneIn(2)) {
            act();
        } else if (callsLeft > 0 && choose.oneIn(10)) {
            // Counted from here, a long pause ends at the very instant of a timer that has just been started.
            host.after(choose.pause(), this::act);
        }
    }

    private void pollCmEvents() {
        for (CmEvent event : End.drain(host::pollCmEvent)) {
            heard.computeIfAbsent(event.connection(), id -> new ArrayList<>()).add(event.type());
            event.request().ifPresent(requests::add);
        }
    }

    private void act() {
        if (callsLeft-- <= 0) {
            return;
        }
        try {
            QueuePair qp = choose.oneIn(3) ? choose.of(qps) : qps.get(qps.size() - 1);
            if (choose.oneIn(patience)) {
                disturb(qp);
            } else {
                advance(qp);
            }
        } catch (VerbsException refused) {
            // Many of these calls are wrong for the state that they meet.
        }
    }

    private void advance(QueuePair qp) {
        if (!requests.isEmpty() && !choose.oneIn(4)) {
            QueuePair taker = qp.connection().isEmpty() || choose.oneIn(4) ? qp : createQp();
            calls.add(requests.get(0).accept(taker, options()));
            requests.remove(0);
        } else if (qp.state() == QpState.RTS && !choose.oneIn(4)) {
            qp.post(sendRequest());
        } else if (qp.state() == QpState.ERR && choose.oneIn(3)) {
            createQp();
        } else {
            switch (choose.below(4)) {
                case 0 -> calls.add((qp.state() == QpState.ERR ? createQp() : qp).connect(peer, options()));
                case 1 -> End.drain(cq::poll);
                case 2 -> srq.post(receiveRequest());
                default -> qp.post(receiveRequest());
            }
        }
    }

    private void disturb(QueuePair qp) {
        switch (choose.below(14)) {
            case 0, 1, 2 -> {
                choose.<Runnable>of(qp::disconnect, qp::disconnect, qp::abort).run();
                left.add(qp.connection().orElseThrow());
            }
            case 3, 4, 5 -> calls.add(qp.modify(QpAttributes.NONE.withState(choose.of(QpState.values()))));
            case 6 -> {
                calls.add(qp.destroy());
                qps.remove(qp);
                createQp();
            }
            case 7 -> {
                if (!requests.isEmpty()) {
                    calls.add(requests.remove(0).reject(choose.bytes(choose.below(9))));
                }
            }
            case 8 -> {
                calls.add(listeners.get(listeners.size() - 1).close());
                listen();
            }
            case 9 -> {
                qp.setQuiesced(true);
                host.after(choose.pause(), () -> resume(qp));
            }
            case 10 ->
                calls.add(qp.connect(
                        choose.of(peer, new PortAddress(peer.address(), 1), new PortAddress(End.address(99), 1)),
                        options()));
            case 11 -> calls.add(qp.modify(QpAttributes.NONE.with(QpAttribute.MAX_QP_RD_ATOMIC, choose.below(3))));
            case 12 -> {
                if (choose.oneIn(4)) {
                    offered.invalidate();
                } else {
                    window.bind(offered.sge(0, choose.of(0, 64)), Set.of(Access.REMOTE_WRITE));
                }
            }
            default -> qp.post(new SendRequest(0, new Operation.Send(), offered.sge(SIZE, choose.below(2))));
        }
    }

    private static void resume(QueuePair qp) {
        try {
            qp.setQuiesced(false);
        } catch (VerbsException gone) {
            // The connection has ended meanwhile.
        }
    }

    private QueuePair createQp() {
        QpOptions options = QpOptions.of(cq, cq);
        boolean shares = choose.oneIn(8);
        QueuePair qp = pd.createQp("qp" + callsLeft, shares ? options.withSrq(srq) : options);
        qps.add(qp);
        for (int i = shares ? 0 : choose.of(0, 4, 4); i > 0; i--) {
            qp.post(receiveRequest());
        }
        return qp;
    }

    private void listen() {
        Listener listener = host.listen(End.PORT, choose.of(0, 1));
        listeners.add(listener);
        calls.add(listener.opened());
    }

    private ConnectOptions options() {
        ConnectOptions options = ConnectOptions.DEFAULTS.withPrivateData(choose.bytes(choose.of(0, 5, 256)));
        return choose.oneIn(patience) ? options.withIrd(choose.below(10)).withOrd(choose.below(10)) : options;
    }

    private RecvRequest receiveRequest() {
        return new RecvRequest(0, List.of(offered.sge(0, choose.oneIn(patience) ? 8 : SIZE)));
    }

    private SendRequest sendRequest() {
        RemoteAddress target = choose.oneIn(patience) ? choose.of(targets).at(choose.of(0, 1, SIZE)) : targets.get(0);
        Operation operation = switch (choose.below(12)) {
            case 0 -> new Operation.Send();
            case 1 -> choose.oneIn(patience) ? new Operation.SendWithInvalidate(target.rkey()) : new Operation.Send();
            case 2 -> new Operation.WriteWithImm(target, 1);
            case 3, 4 -> new Operation.FetchAdd(target, 1, 0);
            case 5, 6, 7 -> new Operation.Read(target);
            default -> new Operation.Write(target);
        };
        int size = operation instanceof Operation.FetchAdd ? 8 : choose.of(0, 8, 8, 3000, 3000, 40_000);
        return new SendRequest(
                0,
                operation,
                List.of(offered.sge(0, size)),
                Set.of(choose.oneIn(2) ? SendRequest.Flag.SIGNALED : choose.of(SendRequest.Flag.values())));
    }
}
