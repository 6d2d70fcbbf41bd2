package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import io.qpsim.wire.WireEvent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;

/** A client and a server. Each test ends in {@link Simulation#finish}, so that a leak or an unseen error fails it. */
abstract class TwoHosts {
    static final Duration SECOND = Duration.ofSeconds(1);
    static final Ipv4Address ANY = new Ipv4Address(0);
    static final Ipv4Address NOBODY = End.address(99);
    static final Bytes HELLO = Bytes.hex("68656c6c6f");

    Simulation simulation;
    Host client;
    Host server;

    private final List<WireEvent.Sent> wire = new ArrayList<>();

    final void start(Transport transport) {
        start(transport, "standard");
    }

    final void start(Transport transport, String profile) {
        simulation = Simulation.builder()
                .transport(transport)
                .profile(End.profile(profile))
                .timeLimit(Duration.ofHours(1))
                .build();
        simulation.observe(event -> {
            if (event.detail() instanceof WireEvent.Sent sent) {
                wire.add(sent);
            }
        });
        client = simulation.host("client");
        server = simulation.host("server");
    }

    @AfterEach
    final void finish() {
        try (Simulation ending = simulation) {
            ending.finish();
        }
    }

    final void pass(Duration time) {
        client.sleep(time);
    }

    final List<WireEvent.Sent> sent(Op op) {
        return wire.stream().filter(sent -> sent.packet().op() == op).toList();
    }

    final void lose(Op op) {
        simulation.inject(new Fault.Drop(Trigger.every(PacketPattern.ANY.op(op))));
    }

    static void assertRefused(Errno errno, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        VerbsException.class,
                        refusal -> assertThat(refusal.errno())
                                .as(refusal.getMessage())
                                .isEqualTo(errno));
    }

    static QueuePair qpOf(Host host, UnaryOperator<QpOptions> options) {
        return host.defaultPd().createQp("qp", options.apply(QpOptions.of(host.createCq(64), host.createCq(64))));
    }

    static WorkCompletion succeeded(CompletionQueue cq) {
        WorkCompletion completion = cq.await();
        assertThat(completion.status()).isEqualTo(WcStatus.SUCCESS);
        return completion;
    }

    static void assertCarries(QueuePair from, QueuePair to) {
        to.post(Work.recv(64));
        from.post(Work.send(HELLO));
        assertThat(succeeded(to.recvCq()).data()).isEqualTo(HELLO);
        succeeded(from.sendCq());
    }
}
