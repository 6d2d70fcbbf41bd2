package io.qpsim.actors.internal.iwarp.device;

import io.qpsim.actors.internal.iwarp.rdmap.IwarpState;
import io.qpsim.actors.internal.iwarp.rdmap.Verdict;
import io.qpsim.streams.internal.port.DeframingStage;
import java.util.List;

/** What an iWARP QP hears of one of its connections. */
public sealed interface QpSignal {
    record ToRts(RdmaStream stream) implements QpSignal {}

    record Move(RdmaStream stream, IwarpState target, boolean byApplication) implements QpSignal {}

    record Inbound(RdmaStream stream, List<DeframingStage.Output<RdmaStream>> train) implements QpSignal {}

    record TimedOut(RdmaStream stream) implements QpSignal {}

    record Judged(RdmaStream stream, Verdict verdict) implements QpSignal {}

    RdmaStream stream();
}
