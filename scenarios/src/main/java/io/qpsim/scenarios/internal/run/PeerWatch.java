package io.qpsim.scenarios.internal.run;

import io.qpsim.trace.Event;
import io.qpsim.verbs.HostEvent;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.WireEvent;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** What a live run must know of its peers in order to be judged: who is silent, and which failures are its own. */
final class PeerWatch implements Consumer<Event> {
    private static final Set<Op> OF_THE_KERNEL = Set.of(Op.SYN, Op.SYN_ACK, Op.TCP_ACK);

    private final String host;
    private final BooleanSupplier stepsRunning;
    private final Set<String> addressed = new LinkedHashSet<>();
    private final Set<String> heard = new HashSet<>();
    private final Set<ConnectionId> known = new HashSet<>();
    private final Set<ConnectionId> failed = new HashSet<>();
    private final Set<ConnectionId> leftBehind = new HashSet<>();

    PeerWatch(String host, BooleanSupplier stepsRunning) {
        this.host = host;
        this.stepsRunning = stepsRunning;
    }

    @Override
    public void accept(Event event) {
        ConnectionId connection = event.origin().connection();
        if (event.detail() instanceof WireEvent.Sent sent) {
            onPacket(sent.packet());
        } else if (connection != null && event.detail() instanceof HostEvent.ConnectionFailed) {
            failed.add(connection);
        }
        if (connection != null && (event.origin().qp() != null || event.detail() instanceof HostEvent.Called)) {
            known.add(connection);
        }
    }

    /**
     * Anyone may knock on a real port, so a connection that no step has touched is not the scenario's. Nor is the reset
     * with which a peer exits after the last step.
     */
    boolean concernsTheScenario(ConnectionId failure) {
        return known.contains(failure) && !leftBehind.contains(failure);
    }

    /** The likeliest reason why a wait has not ended. */
    Optional<String> silence() {
        return addressed.stream()
                .filter(peer -> !heard.contains(peer))
                .findFirst()
                .map(peer -> "the peer " + peer + " has sent nothing");
    }

    private void onPacket(Packet packet) {
        if (packet.from().equals(host)) {
            addressed.add(packet.to());
        } else if (!OF_THE_KERNEL.contains(packet.op())) {
            heard.add(packet.from());
            if (packet.op() == Op.RST && !failed.contains(packet.connection()) && !stepsRunning.getAsBoolean()) {
                leftBehind.add(packet.connection());
            }
        }
    }
}
