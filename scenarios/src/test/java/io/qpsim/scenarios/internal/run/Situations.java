package io.qpsim.scenarios.internal.run;

import static io.qpsim.codes.AsyncEventType.QP_LAST_WQE_REACHED;
import static io.qpsim.codes.AsyncEventType.SRQ_LIMIT_REACHED;
import static io.qpsim.codes.Errno.EINVAL;
import static io.qpsim.scenarios.internal.run.Seen.async;
import static io.qpsim.scenarios.internal.run.Seen.doing;
import static io.qpsim.scenarios.internal.run.Seen.flagged;
import static io.qpsim.scenarios.internal.run.Seen.inbound;
import static io.qpsim.scenarios.internal.run.Seen.named;
import static io.qpsim.scenarios.internal.run.Seen.on;
import static io.qpsim.scenarios.internal.run.Seen.onWire;
import static io.qpsim.scenarios.internal.run.Seen.posted;
import static io.qpsim.scenarios.internal.run.Seen.received;
import static io.qpsim.scenarios.internal.run.StepsRun.step;
import static io.qpsim.scenarios.internal.run.Witness.all;
import static io.qpsim.scenarios.internal.run.Witness.any;
import static io.qpsim.scenarios.internal.run.Witness.no;
import static io.qpsim.verbs.WcOpcode.COMP_SWAP;
import static io.qpsim.verbs.WcOpcode.FETCH_ADD;
import static io.qpsim.verbs.WcOpcode.RDMA_READ;
import static io.qpsim.wire.Field.SIZE;
import static io.qpsim.wire.Op.ATOMIC_RESPONSE;
import static io.qpsim.wire.Op.READ_RESPONSE;

import io.qpsim.verbs.QpType;
import io.qpsim.verbs.SendRequest.Flag;
import io.qpsim.wire.Op;
import java.util.Map;

/** What the rules of several families speak of. */
final class Situations {
    private static final int GRH_BYTES = 40;

    /** Posts that no answer to a Read or an atomic can have come before. */
    private static final Events BEFORE_ANY_RESPONSE = posted().notAfter(onWire(READ_RESPONSE, ATOMIC_RESPONSE));

    static final Witness FENCE_BEHIND_A_FETCH = all(
            step("send", "write").with("fence", "true").after(step("read", "fetch_add", "cmp_swap")),
            BEFORE_ANY_RESPONSE.where(flagged(Flag.FENCE)),
            inbound(READ_RESPONSE, ATOMIC_RESPONSE));

    /** With no region at all, no key can be valid. */
    static final Witness NO_VALID_KEY = no(step("reg_mr"));

    static final Witness KEY_INVALIDATED_BY_A_SEND =
            received(wc -> wc.invalidated().isPresent());

    static final Witness DATAGRAM_RECEIVED = inbound(Op.SEND)
            .forSome(
                    SIZE,
                    size -> received(wc -> wc.byteLen() == GRH_BYTES + size).where(on(QpType.UD)));

    static final Witness SRQ_SERVES_PAST_ITS_LIMIT =
            received(wc -> wc.srq().isPresent()).after(async(SRQ_LIMIT_REACHED));

    static final Witness SRQ_OUTLIVES_A_QP =
            received(wc -> wc.srq().isPresent()).after(async(QP_LAST_WQE_REACHED));

    static final Witness TOO_MUCH_PRIVATE_DATA =
            step("connect", "accept", "reject").with("private_size").failing(EINVAL);

    static final Witness MOVE_REFUSED = step("modify_qp").failing(EINVAL);

    private Situations() {}

    static Witness moreFetchesThan(long depth) {
        return BEFORE_ANY_RESPONSE.where(doing(RDMA_READ, FETCH_ADD, COMP_SWAP)).atLeast(depth + 1);
    }

    static StepsRun sendQueuePost() {
        return step("send", "write", "read", "fetch_add", "cmp_swap");
    }

    static Map.Entry<String, Witness> rule(String id, Witness... parts) {
        return Map.entry(id, all(parts));
    }

    /** A rule that only refuses: a fault or a drop names it. */
    static Map.Entry<String, Witness> refusal(String id) {
        return rule(id, named(id));
    }

    /** A rule that refuses, and also says what is done when all of these hold. */
    static Map.Entry<String, Witness> refusalOr(String id, Witness... parts) {
        return rule(id, any(named(id), all(parts)));
    }
}
