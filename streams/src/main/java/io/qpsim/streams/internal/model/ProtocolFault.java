package io.qpsim.streams.internal.model;

import io.qpsim.codes.Rule;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.FaultKind;
import io.qpsim.config.internal.IbCondition;
import io.qpsim.wire.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that ends a connection or stops a QP. It says what happened; only a profile says which Terminate or NAK
 * that is.
 *
 * @param frame the offending segment
 * @param blame the work request that failed with it
 * @param bytesAnswered of a Read that failed part-way
 * @param particulars for people, beyond what the condition says; may be empty
 */
public record ProtocolFault(
        FaultKind condition,
        List<Rule> rules,
        @Nullable Bytes frame,
        @Nullable Blame blame,
        long bytesAnswered,
        String particulars) {
    /** The oldest outstanding request of this queue fails with this status. */
    public record Blame(WorkQueue queue, WcStatus status) {}

    public static ProtocolFault of(FaultKind condition, Rule... rules) {
        return new ProtocolFault(condition, List.of(rules), null, null, 0, "");
    }

    public static ProtocolFault of(IbCondition condition) {
        return new ProtocolFault(condition, condition.rules(), null, null, 0, "");
    }

    public ProtocolFault under(Rule... cited) {
        return new ProtocolFault(condition, List.of(cited), frame, blame, bytesAnswered, particulars);
    }

    public ProtocolFault in(@Nullable Bytes segment) {
        return new ProtocolFault(condition, rules, segment, blame, bytesAnswered, particulars);
    }

    public ProtocolFault failing(WorkQueue queue, WcStatus status) {
        return new ProtocolFault(condition, rules, frame, new Blame(queue, status), bytesAnswered, particulars);
    }

    public ProtocolFault afterAnswering(long bytes) {
        return new ProtocolFault(condition, rules, frame, blame, bytes, particulars);
    }

    public ProtocolFault blamingNoRequest() {
        return new ProtocolFault(condition, rules, frame, null, bytesAnswered, particulars);
    }

    public ProtocolFault namely(String text) {
        return new ProtocolFault(condition, rules, frame, blame, bytesAnswered, text);
    }

    /** Of a refused key, in the words of InfiniBand and of verbs. */
    public String describeKey() {
        return particulars.isEmpty() ? condition.meaning().replace("STag", "key") : particulars;
    }

    public String describe() {
        return condition.meaning() + (particulars.isEmpty() ? "" : " (" + particulars + ")");
    }
}
