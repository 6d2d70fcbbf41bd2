package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.Profile;
import io.qpsim.config.Settings;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A QP, with one CQ for both queues and a region that allows everything. */
record End(
        Host host,
        ProtectionDomain pd,
        CompletionChannel channel,
        CompletionQueue cq,
        QueuePair qp,
        MemoryRegion region) {
    static final int PORT = 7471;
    static final int REGION_SIZE = 1 << 24;

    /** Time for any exchange of packets, and too little for a timer. */
    static final Duration MOMENT = Duration.ofMillis(1);

    static End on(Host host) {
        ProtectionDomain pd = host.allocPd();
        CompletionChannel channel = host.createCompletionChannel();
        CompletionQueue cq = host.createCq(1024, channel);
        return new End(
                host,
                pd,
                channel,
                cq,
                pd.createQp("qp", QpOptions.of(cq, cq)),
                pd.register(REGION_SIZE, EnumSet.allOf(Access.class)));
    }

    static Ipv4Address address(int host) {
        return new Ipv4Address(0x0A000000 + host);
    }

    static Profile profile(String name) {
        return Settings.defaults().profile(name);
    }

    static void settle(Simulation simulation) {
        Simulation.Outcome outcome = simulation.run();
        assertThat(simulation.brokenInvariant()).isEmpty();
        assertThat(outcome).isEqualTo(Simulation.Outcome.IDLE);
    }

    static void runFor(Duration time, Node node, Simulation simulation) {
        node.after(time, simulation::stop);
        assertThat(simulation.run()).isEqualTo(Simulation.Outcome.STOPPED);
    }

    static <T> List<T> drain(Supplier<Optional<T>> poll) {
        return Stream.generate(poll)
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();
    }

    /** Accepts the next request on a port, as soon as it comes. */
    Listener serve(int port) {
        Listener listener = host.listen(port, 0);
        host.onReady(() -> listener.pollCmEvent()
                .flatMap(CmEvent::request)
                .ifPresent(request -> request.accept(qp, ConnectOptions.DEFAULTS)));
        return listener;
    }

    void connectTo(End passive, int port, Simulation simulation) {
        Listener listener = passive.serve(port);
        settle(simulation);
        qp.connect(listener.address(), ConnectOptions.DEFAULTS);
        settle(simulation);
        listener.close();
        for (End end : List.of(this, passive)) {
            assertThat(end.cmEvents()).containsExactly(CmEventType.ESTABLISHED);
        }
    }

    /** Takes a connection from a raw host, which has yet to send an FPDU. */
    RawConnection acceptFrom(RawHost raw, int port, Simulation simulation) {
        Listener listener = serve(port);
        runFor(MOMENT, raw, simulation);
        RawConnection connection = raw.connect(listener.address());
        runFor(MOMENT, raw, simulation);
        connection.emit(Op.MPA_REQUEST, Fields.NONE);
        runFor(MOMENT, raw, simulation);
        assertThat(connection.poll().map(Packet::op)).contains(Op.MPA_REPLY);
        assertThat(cmEvents()).containsExactly(CmEventType.ESTABLISHED);
        return connection;
    }

    void receive(long wrId, int size) {
        qp.post(new RecvRequest(wrId, List.of(region.sge(0, size))));
    }

    void post(long wrId, Operation operation, int size) {
        qp.post(new SendRequest(wrId, operation, region.sge(0, size)));
    }

    List<WorkCompletion> completions() {
        return drain(cq::poll);
    }

    int notifications() {
        return drain(channel::poll).size();
    }

    List<WcStatus> statuses() {
        return completions().stream().map(WorkCompletion::status).toList();
    }

    List<CmEventType> cmEvents() {
        return drain(qp::pollCmEvent).stream().map(CmEvent::type).toList();
    }

    List<AsyncEventType> asyncEvents() {
        return drain(host::pollAsyncEvent).stream().map(AsyncEvent::type).toList();
    }
}
