package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;
import static io.qpsim.scenarios.internal.format.Payloads.*;
import static io.qpsim.scenarios.internal.steps.ExpectStep.NONE;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.steps.Buffer;
import io.qpsim.scenarios.internal.steps.ExpectStep;
import io.qpsim.scenarios.internal.steps.Expected;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QueuePair;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the steps that wait for async events and QP states, and the one that looks at memory. */
final class StateReader {

    private static final Key<AsyncEventType> EVENT = Value.words(
                    "async_event", "event", AsyncEventType.values(), "IBV_EVENT_")
            .key("event", "The type of event.")
            .anyOf();
    private static final Value<String> CAUSE = Values.CAUSE.or(NONE, NONE);
    private static final Key<String> TERMINATE_SENT = CAUSE.key(
                    "terminate_sent", "The cause that the QP sent, such as 1/1/01, or none.")
            .anyOf();
    private static final Key<String> TERMINATE_RECEIVED = CAUSE.key(
                    "terminate_received", "The cause that the QP got, such as 1/1/01, or none.")
            .anyOf();
    private static final List<Key<Contents>> STORED = List.of(DATA, HEX, PATTERN, ZEROS);

    private StateReader() {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.expectation("expect_async", "Wait for the next async event, and check it.")
                        .reads(Form.of(EVENT, QP, COUNT), StateReader::asyncEvent)
                        .withShorthand(EVENT),
                StepKind.expectation("expect_qp", "Wait for a QP to have a state, a Terminate or attributes.")
                        .reads(
                                Form.of(QP, STATE.anyOf(), TERMINATE_SENT, TERMINATE_RECEIVED)
                                        .and(ModifyReader.NUMBERS.values().stream()
                                                .map(Key::anyOf)
                                                .toList()),
                                StateReader::qpState)
                        .withShorthand(STATE),
                StepKind.expectation("expect_memory", "Check what a region holds now.")
                        .reads(
                                Form.of(LOCAL.required(), Payloads.TIMES)
                                        .and(STORED.stream().map(Key::anyOf).toList()),
                                StateReader::memory));
    }

    private static Step asyncEvent(Keys keys) {
        PossibleOutcomes.checkAsyncEvent(keys, EVENT);
        return new ExpectStep.AsyncEvents(
                keys.optionalRef(QP, Kind.QP),
                new Expected<>(List.of(keys.check(EVENT, AsyncEvent::type))),
                keys.anyOf(EVENT).contains(AsyncEventType.PORT_ERR)
                        || keys.anyOf(EVENT).contains(AsyncEventType.PORT_ACTIVE),
                keys.count());
    }

    private static Step qpState(Keys keys) {
        Ref<Application.Qp> ref = keys.qp();
        if (Stream.of(STATE, TERMINATE_SENT, TERMINATE_RECEIVED).noneMatch(keys::has)
                && ModifyReader.NUMBERS.values().stream().noneMatch(keys::has)) {
            throw keys.error("expect_qp needs one of state, terminate_sent and terminate_received, or an attribute");
        }
        PossibleOutcomes.check(keys, STATE, state -> keys.scope.mayMeanInfiniband() || state != QpState.RTR);
        // iWARP has one state for both.
        Key<QpState> states = STATE.map(state -> keys.scope.isIwarp() && state == QpState.RESET ? QpState.INIT : state);
        List<Expected.Check<QueuePair>> checks = new ArrayList<>(List.of(
                keys.check(states, QueuePair::state),
                awaited(keys, TERMINATE_SENT, QueuePair::terminateSent),
                awaited(keys, TERMINATE_RECEIVED, QueuePair::terminateReceived)));
        ModifyReader.NUMBERS.forEach((attribute, key) -> checks.add(keys.check(key, qp -> valueOf(attribute, qp))));
        Expected<QueuePair> wanted = new Expected<>(checks);
        Expected<QueuePair> settled = new Expected<>(List.of(
                settled(keys, TERMINATE_SENT, QueuePair::terminateSent),
                settled(keys, TERMINATE_RECEIVED, QueuePair::terminateReceived)));
        boolean state = keys.has(STATE);
        boolean sent = keys.has(TERMINATE_SENT);
        boolean received = keys.has(TERMINATE_RECEIVED);
        return new ExpectStep.State(
                ref,
                wanted,
                settled,
                qp -> (state && isInError(qp))
                        || (sent && qp.terminateSent().isPresent())
                        || (received && qp.terminateReceived().isPresent()));
    }

    private static Object valueOf(QpAttribute attribute, QueuePair qp) {
        OptionalInt value = qp.attributes().get(attribute);
        return value.isPresent() ? (Object) Integer.toUnsignedLong(value.getAsInt()) : NONE;
    }

    private static boolean isInError(QueuePair qp) {
        boolean hasTerminate = qp.terminateSent().or(qp::terminateReceived).isPresent();
        return qp.state() == QpState.ERR
                || qp.state() == QpState.SQE
                || (hasTerminate && qp.state().compareTo(QpState.RTS) > 0);
    }

    private static Expected.Check<QueuePair> awaited(
            Keys keys, Key<String> key, Function<QueuePair, Optional<?>> cause) {
        PossibleOutcomes.check(keys, key, text -> keys.scope.mayMeanIwarp() || text.equals(NONE));
        return keys.check(key, qp -> cause.apply(qp).map(String::valueOf).orElse(NONE));
    }

    private static Expected.Check<QueuePair> settled(
            Keys keys, Key<String> key, Function<QueuePair, Optional<?>> cause) {
        List<String> allowed = keys.anyOf(key);
        return new Expected.Check<>(
                key.name(),
                allowed,
                qp -> cause.apply(qp).map(String::valueOf).filter(text -> !allowed.contains(text)));
    }

    private static Step memory(Keys keys) {
        Buffer.Range local = References.local(keys, Optional.empty());
        if (keys.oneOf(STORED).isEmpty()) {
            throw keys.error("expect_memory needs one of data, hex, pattern and zeros");
        }
        return TemplateReader.withHoles(keys, List.of(DATA, HEX))
                .<Step>map(template -> new ExpectStep.MemoryFits(local, template))
                .orElseGet(() -> new ExpectStep.MemoryHolds(local, Payloads.anyOf(keys, STORED)));
    }
}
