package io.qpsim.actors.internal.runtime;

import io.qpsim.streams.internal.model.NetworkTrouble;
import io.qpsim.streams.internal.model.Progress;
import io.qpsim.streams.internal.model.WentLive;
import io.qpsim.trace.Event;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.WireEvent;
import java.util.List;
import java.util.stream.IntStream;

/** What stands for each kind of event in a trace's hash. Moving or renaming a class must not change a hash. */
final class EventTags {
    /** A kind's tag is its place here, so new ones go last. */
    private static final List<Class<? extends Event.Detail>> KINDS = List.of(
            WireEvent.Sent.class,
            WireEvent.Dropped.class,
            WireEvent.Injected.class,
            HostEvent.Called.class,
            HostEvent.Posted.class,
            HostEvent.Faulted.class,
            HostEvent.BufferInUse.class,
            HostEvent.ConnectionFailed.class,
            HostEvent.Stalled.class,
            HostEvent.Received.class,
            HostEvent.InvariantBroken.class,
            WorkCompletion.class,
            CmEvent.class,
            AsyncEvent.class,
            CplMessage.class,
            Progress.Held.class,
            Progress.EndpointMoved.class,
            Progress.QpMoved.class,
            Progress.Remark.class,
            WentLive.class,
            HostEvent.Noticed.class,
            WireEvent.Marked.class,
            NetworkTrouble.class,
            HostEvent.CallFailed.class);

    private static final ClassValue<Integer> TAGS = new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
            return IntStream.range(0, KINDS.size())
                    .filter(tag -> KINDS.get(tag).isAssignableFrom(type))
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException(type + " has no tag"));
        }
    };

    static final int COMPLETION = KINDS.indexOf(WorkCompletion.class);
    static final int CPL = KINDS.indexOf(CplMessage.class);

    private EventTags() {}

    static int of(Event.Detail detail) {
        // Most events are of this kind, and the look-up is slow.
        return detail instanceof WireEvent.Sent ? 0 : TAGS.get(detail.getClass());
    }
}
