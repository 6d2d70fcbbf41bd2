package io.qpsim.streams.internal.codec.iwarp;

import io.qpsim.codes.Rule;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that ends a stream. It says what happened; only a profile says which Terminate that is.
 *
 * @param frame the offending segment
 * @param blame the work request that failed with it
 * @param bytesAnswered of a Read that failed part-way
 * @param particulars for people, beyond what the condition says; may be empty
 */
public record ProtocolFault(
        Condition condition,
        List<Rule> rules,
        @Nullable DdpSegment frame,
        @Nullable Blame blame,
        long bytesAnswered,
        String particulars)
        implements Deframed {
    /** The oldest outstanding request of this queue fails with this status. */
    public record Blame(WorkQueue queue, WcStatus status) {}

    public static ProtocolFault of(Condition condition, Rule... rules) {
        return new ProtocolFault(condition, List.of(rules), null, null, 0, "");
    }

    public ProtocolFault in(DdpSegment segment) {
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

    public String describe() {
        return condition.meaning() + (particulars.isEmpty() ? "" : " (" + particulars + ")");
    }
}
