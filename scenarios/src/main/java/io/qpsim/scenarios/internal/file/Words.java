package io.qpsim.scenarios.internal.file;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Buffers;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.Invariant;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.wire.Op;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The names from the standards, in any case and with or without their C prefixes. */
final class Words {
    static final Vocabulary<Transport> TRANSPORTS = Vocabulary.of("transport", Transport.values());
    static final Vocabulary<WcStatus> STATUSES = Vocabulary.of("status", WcStatus.values(), "IBV_WC_");
    static final Vocabulary<WcOpcode> OPCODES = Vocabulary.of("opcode", WcOpcode.values(), "IBV_WC_");
    static final Vocabulary<AsyncEventType> ASYNC_EVENTS =
            Vocabulary.of("event", AsyncEventType.values(), "IBV_EVENT_");
    static final Vocabulary<CmEventType> CM_EVENTS = Vocabulary.of("event", CmEventType.values(), "RDMA_CM_EVENT_");
    static final Vocabulary<Access> ACCESS = Vocabulary.of(
            "access flag", List.of(Access.values()), flag -> flag.name().toLowerCase(Locale.ROOT), "IBV_ACCESS_");
    static final Vocabulary<Invariant> INVARIANTS = Vocabulary.of("invariant", Invariant.values());
    static final Vocabulary<String> CPL_MESSAGES =
            Vocabulary.of("CPL message", CplMessage.catalog().keySet(), Function.identity(), "CPL_");
    static final Vocabulary<QpState> STATES = states();

    private static final Vocabulary<Op> OPS = Vocabulary.of("op", Op.values());
    private static final Vocabulary<Errno> ERRNOS = Vocabulary.of("errno", Errno.values(), "-");
    private static final Vocabulary<CplStatus> CPL_STATUSES =
            new Vocabulary<>("CPL status", CplStatus.named(), "CPL_ERR_");

    private Words() {}

    static Op op(String word) {
        return OPS.parse(word);
    }

    static Errno errno(String word) {
        return Stream.of(Errno.values())
                .filter(errno -> word.strip().replace("-", "").equals(Integer.toString(errno.number())))
                .findFirst()
                .orElseGet(() -> ERRNOS.parse(word));
    }

    static CplStatus cplStatus(String word) {
        return isNumber(word) ? new CplStatus((int) Units.number(word, 0, 0xFF)) : CPL_STATUSES.parse(word);
    }

    static long size(String text) {
        return Units.size(text, 0, Buffers.MAX_SIZE);
    }

    static int integer(String text) {
        return (int) Units.size(text, 0, Integer.MAX_VALUE);
    }

    static long count(String text) {
        return Units.number(text, 0, Long.MAX_VALUE);
    }

    static int port(String text) {
        return (int) Units.number(text, 1, 0xFFFF);
    }

    static boolean isNumber(String text) {
        return text.strip().matches("-?\\d[\\d_]*|0[xX][\\p{XDigit}_]+");
    }

    static String fold(String word) {
        return word.strip().toLowerCase(Locale.ROOT);
    }

    static String notOn(Transport transport, String kind, String word) {
        return "the " + kind + " " + Vocabulary.quote(word) + " has no meaning on " + transport
                + "; remove it, or mark it with only: " + (transport == Transport.IWARP ? "[roce, ib]" : "iwarp");
    }

    /** Those of verbs, and iWARP's own names for them. */
    private static Vocabulary<QpState> states() {
        Map<String, QpState> states = new LinkedHashMap<>();
        Stream.of(QpState.values()).forEach(state -> states.put(state.name(), state));
        states.put("IDLE", QpState.INIT);
        states.put("CLOSING", QpState.SQD);
        states.put("TERMINATE", QpState.SQE);
        states.put("ERROR", QpState.ERR);
        return new Vocabulary<>("QP state", states, "IBV_QPS_");
    }
}
