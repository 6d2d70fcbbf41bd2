package io.qpsim.scenarios.internal.explore;

import io.qpsim.codes.Rule;
import io.qpsim.config.internal.Rules;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.ConnectionId;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import io.qpsim.wire.WireEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches one run for loss that no program could survive, connection by connection. */
final class Excuses {
    private static final String ANSWER_LOST = "chaos took a last answer, which nobody was left to send again";
    private static final String RTU_OVERTAKEN =
            "chaos took the RTU, and the peer disconnected before it was sent again";
    private static final String ENDED_FIRST =
            "the connection failed as it does without chaos, before a loss was mended";
    private static final String RETRIES_USED_UP = "chaos used up the retries that the scenario allows";
    private static final String FAULT_MOVED = "chaos changed what the scenario's own fault hit";

    private static final Rule RETRY_LIMIT = Rules.REQ_7_RETRY_LIMIT;
    private static final Rule NO_QP_TO_TAKE_IT = Rules.PKT_5_SILENT_DROP;

    /** What tells an end how its request or its connection has fared. */
    private static final Set<Op> ANSWERS = EnumSet.of(
            Op.ACK,
            Op.NAK,
            Op.RNR_NAK,
            Op.READ_RESPONSE,
            Op.ATOMIC_RESPONSE,
            Op.CM_REP,
            Op.CM_REJ,
            Op.CM_RTU,
            Op.CM_DREQ,
            Op.CM_DREP,
            Op.CM_SIDR_REP,
            Op.TERMINATE,
            Op.RST,
            Op.FIN);

    /** The calls with which an application ends a connection, and gives up what is still on its way. */
    private static final Pattern ENDING_CALL =
            Pattern.compile("disconnect( abruptly)?|destroy_qp|modify_qp to (ERR|RESET)");

    private record Answer(String from, Op op) {}

    /** What has gone wrong with one connection. */
    private static final class Damage {
        final Set<Answer> unrepeated = new HashSet<>();
        boolean isHit;
        boolean hasFailed;
        boolean ranOutOfRetries;
        /** The host whose latest RTU chaos has hit. */
        @Nullable
        String rtuHitFor;
        /** The application ended it while nothing had failed, and so could have waited for the loss to be mended. */
        boolean wasGivenUp;

        Optional<String> firstFault = Optional.empty();
    }

    private final Map<ConnectionId, Damage> damaged = new LinkedHashMap<>();
    private final Map<ConnectionId, Integer> establishedEnds = new HashMap<>();
    private final List<WireEvent.Sent> ownHits = new ArrayList<>();
    private List<Fault.Armed> chaos = List.of();
    private long hits;
    private long deliveries;
    /** How many completions and connection events there had been when each outage began or ended. */
    private final List<Long> outages = new ArrayList<>();

    private boolean outageTookAPacket;
    private boolean peerHasLeft;

    void watch(Simulation simulation, List<Fault.Armed> faults) {
        chaos = faults;
        simulation.observe(this::onEvent);
    }

    /**
     * There is none for wrong data or a broken invariant.
     *
     * @param withoutChaos watches the same seed without chaos; empty if that fails too
     */
    Optional<String> of(Result result, Supplier<Optional<Excuses>> withoutChaos) {
        Failure failure = result.failure().orElseThrow();
        if (failure.kind() == Failure.Kind.INVARIANT || failure.isWrongData() || hits == 0) {
            return Optional.empty();
        }
        Predicate<ConnectionId> isAbout =
                connection -> failure.connection().map(connection::equals).orElse(true);
        return withoutChaos
                .get()
                .flatMap(calm -> damaged.keySet().stream()
                        .flatMap(
                                connection -> excuseOf(
                                        damageOf(connection),
                                        calm.damageOf(connection),
                                        isAbout.test(connection),
                                        failure)
                                        .stream())
                        .findFirst()
                        .or(() -> Optional.of(FAULT_MOVED)
                                .filter(why -> strays(
                                                countedHits(result.faults(), isAbout),
                                                calm.countedHits(result.faults(), isAbout))
                                        || (outageTookAPacket && strays(outages, calm.outages)))));
    }

    private static boolean strays(List<?> soFar, List<?> withoutChaos) {
        return Collections.indexOfSubList(withoutChaos, soFar) != 0;
    }

    /** A packet that is sent again matches again, and so takes the {@code nth} that was meant for another. */
    private List<List<?>> countedHits(List<Fault> own, Predicate<ConnectionId> isAbout) {
        List<PacketPattern> counted = own.stream()
                .flatMap(fault -> fault instanceof Fault.OnLink link ? Stream.of(link.trigger()) : Stream.empty())
                .filter(trigger -> !trigger.nth().isEmpty())
                .map(Trigger::pattern)
                .toList();
        return ownHits.stream()
                .filter(sent -> isAbout.test(sent.packet().connection())
                        && counted.stream().anyMatch(pattern -> pattern.matches(sent.packet())))
                .<List<?>>map(sent -> List.of(
                        sent.packet().from(),
                        sent.packet().op(),
                        sent.packet().get(Field.PSN),
                        sent.packet().get(Field.MSN),
                        sent.transmission(),
                        sent.faults()))
                .toList();
    }

    private Optional<String> excuseOf(Damage damage, Damage calm, boolean isAboutIt, Failure failure) {
        // What a run is stuck for need not be on the connection that failed first.
        if (!damage.unrepeated.isEmpty()
                && (failure.kind() == Failure.Kind.STUCK || (isAboutIt && (damage.hasFailed || calm.hasFailed)))) {
            return Optional.of(ANSWER_LOST);
        }
        if (!isAboutIt) {
            return Optional.empty();
        }
        if (lacksRtu(damage, failure)) {
            return Optional.of(RTU_OVERTAKEN);
        }
        if (damage.isHit && damage.hasFailed && !damage.wasGivenUp && damage.firstFault.equals(calm.firstFault)) {
            return Optional.of(ENDED_FIRST);
        }
        return Optional.of(RETRIES_USED_UP).filter(why -> damage.isHit && damage.ranOutOfRetries && !peerHasLeft);
    }

    /** Whether the accepting end had DISCONNECTED in place of an ESTABLISHED that chaos kept from it. */
    private boolean lacksRtu(Damage damage, Failure failure) {
        return failure.surprise().orElse(null) instanceof CmEvent event
                && event.type() == CmEventType.DISCONNECTED
                && damage.rtuHitFor != null
                && damage.rtuHitFor.equals(failure.host())
                && establishedEnds.getOrDefault(event.connection(), 0) < 2;
    }

    private void onEvent(Event event) {
        Event.Detail detail = event.detail();
        ConnectionId connection = event.origin().connection();
        if (detail instanceof WireEvent.Sent sent) {
            onSent(sent);
        } else if (detail instanceof WireEvent.Dropped dropped) {
            peerHasLeft |=
                    dropped.rules().contains(NO_QP_TO_TAKE_IT) && dropped.reason() != WireEvent.DropReason.BAD_FRAME;
            outageTookAPacket |= dropped.reason() == WireEvent.DropReason.LINK_DOWN;
        } else if (detail instanceof WireEvent.Injected && connection == null) {
            outages.add(deliveries);
        } else if (detail instanceof WorkCompletion || detail instanceof CmEvent) {
            deliveries++;
            if (detail instanceof CmEvent cm && cm.type() == CmEventType.ESTABLISHED) {
                establishedEnds.merge(cm.connection(), 1, Integer::sum);
            }
        } else if (connection != null
                && detail instanceof HostEvent.Called called
                && ENDING_CALL.matcher(called.call()).matches()) {
            Damage damage = damageOf(connection);
            damage.wasGivenUp |= damage.firstFault.isEmpty();
        } else if (connection != null
                && (detail instanceof HostEvent.Faulted || detail instanceof HostEvent.ConnectionFailed)) {
            Damage damage = damageOf(connection);
            damage.firstFault =
                    damage.firstFault.or(() -> Optional.of(event.origin() + Subject.withoutNumbers(detail.describe())));
            damage.hasFailed |= detail instanceof HostEvent.ConnectionFailed;
            damage.ranOutOfRetries |=
                    detail instanceof HostEvent.Faulted fault && fault.rules().contains(RETRY_LIMIT);
        }
    }

    private void onSent(WireEvent.Sent sent) {
        Packet packet = sent.packet();
        if (sent.transmission() == WireEvent.Transmission.DUPLICATE
                || (sent.faults().isEmpty() && !damaged.containsKey(packet.connection()))) {
            return;
        }
        long before = hits;
        hits = chaos.stream().mapToLong(Fault.Armed::hits).sum();
        if (sent.faults().size() > hits - before) {
            ownHits.add(sent);
        }
        Damage damage = damageOf(packet.connection());
        Answer answer = new Answer(packet.from(), packet.op());
        boolean isHit = hits > before && !sent.faults().equals(List.of("duplicate"));
        damage.isHit |= isHit;
        if (packet.op() == Op.CM_RTU) {
            damage.rtuHitFor = isHit ? packet.to() : null;
        }
        if (isHit && ANSWERS.contains(packet.op())) {
            damage.unrepeated.add(answer);
        } else {
            damage.unrepeated.remove(answer);
        }
        // Whatever else its sender gets through, but for a rejection, shows that it was there to repeat a lost RTU.
        if (!isHit && !sent.faults().contains("drop") && packet.op() != Op.CM_REJ) {
            damage.unrepeated.remove(new Answer(packet.from(), Op.CM_RTU));
        }
    }

    private Damage damageOf(ConnectionId connection) {
        return damaged.computeIfAbsent(connection, unused -> new Damage());
    }
}
