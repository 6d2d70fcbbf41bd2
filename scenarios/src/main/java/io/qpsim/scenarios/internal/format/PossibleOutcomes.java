package io.qpsim.scenarios.internal.format;

import static io.qpsim.codes.AsyncEventType.*;
import static io.qpsim.codes.WcStatus.*;
import static io.qpsim.verbs.CmEventType.*;
import static java.util.stream.Collectors.joining;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.NakRule;
import io.qpsim.config.internal.TerminateRules;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.Invariant;
import io.qpsim.wire.Op;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What qpsim can ever give, so that an expectation of anything else is refused when it is read. */
final class PossibleOutcomes {
    private static final Set<WcStatus> STATUSES = EnumSet.of(
            SUCCESS,
            WR_FLUSH_ERR,
            LOC_LEN_ERR,
            LOC_QP_OP_ERR,
            LOC_PROT_ERR,
            MW_BIND_ERR,
            BAD_RESP_ERR,
            LOC_ACCESS_ERR,
            REM_INV_REQ_ERR,
            REM_ACCESS_ERR,
            REM_OP_ERR,
            RETRY_EXC_ERR,
            RNR_RETRY_EXC_ERR,
            REM_ABORT_ERR);
    private static final Set<AsyncEventType> EVENTS = EnumSet.of(
            CQ_ERR,
            QP_FATAL,
            QP_REQ_ERR,
            QP_ACCESS_ERR,
            SRQ_LIMIT_REACHED,
            QP_LAST_WQE_REACHED,
            AsyncEventType.PORT_ERR,
            AsyncEventType.PORT_ACTIVE,
            AsyncEventType.DEVICE_FATAL);
    private static final Set<AsyncEventType> IB_EVENTS = EnumSet.of(COMM_EST, SQ_DRAINED);
    private static final Set<CmEventType> CM_EVENTS = EnumSet.of(
            CONNECT_REQUEST,
            ESTABLISHED,
            DISCONNECTED,
            REJECTED,
            UNREACHABLE,
            CONNECT_ERROR,
            ADDR_ERROR,
            CmEventType.DEVICE_REMOVAL,
            CmEventType.ADDR_CHANGE);
    private static final Set<CmEventType> IB_CM_EVENTS = EnumSet.of(CmEventType.ROUTE_ERROR, TIMEWAIT_EXIT);
    private static final Set<Invariant> IWARP_INVARIANTS =
            EnumSet.of(Invariant.DRIVER_ASSERTION, Invariant.NOTHING_AFTER_TERMINATE, Invariant.STARTUP_TIMER);

    private PossibleOutcomes() {}

    /** One that only another transport gives is left to the run, which then says what came instead. */
    static void checkStatus(Keys keys, Key<WcStatus> key) {
        check(
                keys,
                key,
                status -> STATUSES.contains(status)
                        || naks(keys).anyMatch(rule -> rule.status().equals(Optional.of(status)))
                        || (keys.scope.isIwarp()
                                && rows(keys).anyMatch(row -> row.status().equals(Optional.of(status)))));
    }

    static void checkAsyncEvent(Keys keys, Key<AsyncEventType> key) {
        check(
                keys,
                key,
                event -> EVENTS.contains(event)
                        || naks(keys).anyMatch(rule -> rule.event().equals(Optional.of(event)))
                        || (keys.scope.mayMeanInfiniband() && IB_EVENTS.contains(event))
                        || (keys.scope.isIwarp()
                                && (terminates(keys).receivedEvent() == event
                                        || rows(keys).anyMatch(row -> row.event() == event))));
    }

    static void checkCmEvent(Keys keys, Key<CmEventType> key) {
        check(
                keys,
                key,
                event -> CM_EVENTS.contains(event) || (keys.scope.mayMeanInfiniband() && IB_CM_EVENTS.contains(event)));
    }

    static void checkInvariant(Keys keys, Key<Invariant> key) {
        check(keys, key, invariant -> keys.scope.mayMeanIwarp() || !IWARP_INVARIANTS.contains(invariant));
    }

    static void checkOp(Keys keys, Key<Op> key) {
        check(keys, key, op -> !keys.symbols.namesItsTransport || PacketFields.exists(op, keys.scope.transport()));
    }

    /** Refuses a key none of whose values can come. */
    static <T> void check(Keys keys, Key<T> key, Predicate<T> canCome) {
        List<T> allowed = keys.anyOf(key);
        if (!allowed.isEmpty() && allowed.stream().noneMatch(canCome)) {
            throw keys.error(
                    key,
                    "this can never be met, for qpsim gives no "
                            + allowed.stream().map(String::valueOf).collect(joining(" or ")) + " here on "
                            + keys.scope.transport()
                            + "; expect something else, or mark it with only if it is for another transport");
        }
    }

    private static Stream<NakRule> naks(Keys keys) {
        return keys.scope.profile().stream()
                .flatMap(profile -> ((DeviceProfile) profile).ib().naks().values().stream());
    }

    private static Stream<TerminateRules.Row> rows(Keys keys) {
        return terminates(keys).causes().values().stream().flatMap(List::stream);
    }

    private static TerminateRules terminates(Keys keys) {
        return ((DeviceProfile) keys.scope.profile().orElseThrow()).terminate();
    }
}
