package io.qpsim.benchmarks;

import io.qpsim.actors.internal.runtime.Home;
import io.qpsim.actors.internal.runtime.Run;
import io.qpsim.actors.internal.runtime.SimActor;
import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Transport;
import io.qpsim.config.Settings;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.streams.internal.port.PortPipeline;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Ipv4Address;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The least that a round trip on RoCE could cost: its turns of actors and of ports' streams, with nothing done in any. */
public final class Relay implements PortPipeline.Stages<Long, List<Long>, Long> {
    private enum Turn {
        HOST,
        QP,
        SENDING_PORT,
        RECEIVING_PORT
    }

    /** A Send and its receive's completion, then the ACK and the Send's completion. */
    private static final List<Turn> ONE_WAY = List.of(
            Turn.QP,
            Turn.SENDING_PORT,
            Turn.RECEIVING_PORT,
            Turn.QP,
            Turn.HOST,
            Turn.SENDING_PORT,
            Turn.RECEIVING_PORT,
            Turn.QP,
            Turn.HOST);

    private final long turns;
    private final Actor host;
    private final Actor qp;
    private final Recipient<Long> sendingPort;
    private final Recipient<Long> receivingPort;
    private long taken;

    private Relay(Run run, long roundTrips) {
        turns = 2 * roundTrips * ONE_WAY.size();
        Site site = run.attach("host", new Ipv4Address(1));
        host = new Actor(site);
        qp = new Actor(site);
        run.spawn(host);
        run.spawn(qp);
        sendingPort = run.pipe(this);
        receivingPort = run.pipe(this);
    }

    /** Takes the number of round trips, and prints that of the turns. */
    public static void main(String[] args) {
        Run run = new Run(
                new Run.Options(
                        1,
                        Settings.defaults().link(),
                        Optional.empty(),
                        Transport.ROCE,
                        Duration.ofSeconds(1),
                        Run.Mode.DETERMINISTIC,
                        Simulation.Strategy.UNIFORM,
                        Duration.ZERO,
                        Duration.ZERO),
                Home.own());
        Relay relay = new Relay(run, Long.parseLong(args[0]));
        relay.begin(0);
        run.control().untilHalted(() -> false);
        System.out.println(relay.taken);
    }

    private final class Actor extends SimActor<Long> {
        Actor(Site site) {
            super(site);
        }

        @Override
        protected void handle(Long turn) {
            begin(turn + 1);
        }
    }

    private void begin(long turn) {
        taken = turn;
        if (turn < turns) {
            Recipient<Long> next = switch (kindOf(turn)) {
                case HOST -> host.self();
                case QP -> qp.self();
                case SENDING_PORT -> sendingPort;
                case RECEIVING_PORT -> receivingPort;
            };
            next.tell(turn, EventId.NONE);
        }
    }

    private static Turn kindOf(long turn) {
        return ONE_WAY.get((int) (turn % ONE_WAY.size()));
    }

    @Override
    public Long frame(Long turn) {
        return turn;
    }

    @Override
    public List<Long> drive(Long turn, EventId cause) {
        if (kindOf(turn) == Turn.RECEIVING_PORT) {
            return List.of(turn);
        }
        begin(turn + 1);
        return List.of();
    }

    @Override
    public List<Long> deframe(List<Long> received) {
        return received;
    }

    @Override
    public boolean isFault(Long turn) {
        return false;
    }

    @Override
    public void toTerminator(Long turn) {
        throw new IllegalStateException("nothing here is a fault");
    }

    @Override
    public void toQp(Long turn) {
        begin(turn + 1);
    }
}
