package io.qpsim.actors.internal.iwarp.device;

import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.rdmap.Verdict;
import io.qpsim.config.internal.DeviceProfile;
import java.util.OptionalInt;

/** What an iWARP endpoint hears from the other actors of its adapter. */
public sealed interface EndpointSignal {
    record FromAdapter(Cpl.ToHost cpl) implements EndpointSignal {}

    record Atid(OptionalInt atid) implements EndpointSignal {}

    record ArpFailed() implements EndpointSignal {}

    record Removed() implements EndpointSignal {}

    record RequestDropped(DeviceProfile.Bug bug) implements EndpointSignal {}

    record Terminated(boolean close, boolean underDeadline) implements EndpointSignal {}

    record DeadlinePassed(boolean reset) implements EndpointSignal {}

    /** What the endpoint waits for. */
    sealed interface Answer extends EndpointSignal {}

    record QpMoved() implements Answer {}

    record QpAnswer(boolean inRts, boolean receivesPosted) implements Answer {}

    record SetupVerdict(Verdict verdict) implements Answer {}
}
